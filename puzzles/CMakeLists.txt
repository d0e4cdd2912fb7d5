# Every folder but cli/ is part of the library, so a new puzzle is built with no line here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(FILTER sources EXCLUDE REGEX "^cli/|/(lanes|count_units)\\.cc$")

fanout_add_library(puzzles ${sources})
target_include_directories(fanout_puzzles PRIVATE .)
target_link_libraries(fanout_puzzles PUBLIC fanout::engine
                                     PRIVATE absl::str_format absl::strings fanout::utf8proc ${iconv_library})
add_subdirectory(queens)

fanout_batch_by_folder(fanout_puzzles "")
fanout_compile_alone(
  pancake/solver.cc
  robots/solver.cc
  rtg/guide/a_star.cc
  rtg/solver.cc
  tiles/growing_patterns.cc
  twisty/search/packed_search.cc
  twisty/solver.cc)

# The puzzles with the headers that are not installed, for the command, tests and benchmarks.
add_library(fanout_puzzle_internals INTERFACE)
target_include_directories(fanout_puzzle_internals INTERFACE .)
target_link_libraries(fanout_puzzle_internals INTERFACE fanout::puzzles absl::str_format absl::strings)

if(FANOUT_BUILD_CLI)
  add_subdirectory(cli)
endif()
