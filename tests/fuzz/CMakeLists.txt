# One program fuzzes whichever reader FANOUT_FUZZ_TARGET names; scripts/fuzz runs them all.
# Without libFuzzer it is still compiled, so that it cannot rot.
add_library(fuzz_readers OBJECT readers.cc)
target_include_directories(fuzz_readers PRIVATE ../../engine/src)
target_link_libraries(fuzz_readers PUBLIC fanout_puzzle_internals)

if(FANOUT_FUZZ)
  add_executable(fuzzers)
  target_link_libraries(fuzzers PRIVATE fuzz_readers)
  target_link_options(fuzzers PRIVATE -fsanitize=fuzzer)
endif()
