# Every folder but cli/ is part of the library, so a new puzzle needs no line here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(FILTER sources EXCLUDE REGEX "^cli/|/(lanes|count_units)\\.cc$")

fanout_add_library(puzzles ${sources})
target_include_directories(fanout_puzzles PRIVATE .)
target_link_libraries(fanout_puzzles PUBLIC fanout::engine
                                     PRIVATE absl::str_format absl::strings ${iconv_library})
add_subdirectory(queens)

# The compiler's inlining budget is per file, so the searches do not share one when speed matters.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  list(FILTER sources INCLUDE REGEX "/(solver|guided_search|packed_search)\\.cc$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# The puzzles with the headers that are not installed, for the command, tests and benchmarks.
add_library(fanout_puzzle_internals INTERFACE)
target_include_directories(fanout_puzzle_internals INTERFACE .)
target_link_libraries(fanout_puzzle_internals INTERFACE fanout::puzzles absl::str_format absl::strings)

if(FANOUT_BUILD_CLI)
  add_subdirectory(cli)
endif()
