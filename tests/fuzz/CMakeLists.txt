# One program fuzzes whichever reader FANOUT_FUZZ_TARGET names; scripts/fuzz runs them all.
# Without libFuzzer it is still compiled, so that it cannot rot.
add_library(fuzz_readers OBJECT readers.cc ../../puzzles/twisty/command/kpuzzle.cc)
target_include_directories(fuzz_readers PRIVATE ../../engine/src)
target_link_libraries(fuzz_readers PUBLIC fanout_puzzle_internals nlohmann_json::nlohmann_json)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang OR NOT FANOUT_SANITIZE MATCHES "address")
  return()
endif()

add_executable(fuzzers)
target_link_libraries(fuzzers PRIVATE fuzz_readers)
target_link_options(fuzzers PRIVATE -fsanitize=fuzzer)

# seeds/ has a folder for each reader. Given files, libFuzzer runs each once.
file(GLOB readers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds seeds/*)
foreach(reader ${readers})
  file(GLOB_RECURSE seeds CONFIGURE_DEPENDS seeds/${reader}/*)
  add_test(NAME seeds.${reader} COMMAND fuzzers ${seeds})
  set_tests_properties(seeds.${reader} PROPERTIES LABELS fuzz ENVIRONMENT FANOUT_FUZZ_TARGET=${reader})
endforeach()
