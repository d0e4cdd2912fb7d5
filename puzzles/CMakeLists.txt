# A new encoding needs only its file, and its line in the list.inc beside it.
file(GLOB encodings CONFIGURE_DEPENDS rtg/encodings/*.cc robots/encodings/*.cc)

fanout_add_library(puzzles
  ${encodings}
  common/permutation.cc
  common/svg.cc
  common/text.cc
  common/unicode.cc
  pancake/pancake.cc
  queens/board.cc
  queens/class_tree.cc
  queens/draw.cc
  queens/find_one.cc
  queens/line_tree.cc
  queens/list.cc
  queens/orbit_tree.cc
  queens/orbits.cc
  queens/plain_tree.cc
  queens/question.cc
  queens/routes.cc
  robots/draw.cc
  robots/grid.cc
  robots/parse.cc
  robots/solver.cc
  rtg/draw.cc
  rtg/parse/floor_lines.cc
  rtg/parse/inventory.cc
  rtg/parse/parse.cc
  rtg/parse/sentences.cc
  rtg/parse/words.cc
  rtg/rules.cc
  rtg/solver.cc
  tiles/tiles.cc)
target_include_directories(fanout_puzzles PRIVATE .)
target_link_libraries(fanout_puzzles PUBLIC fanout::engine)
add_subdirectory(queens/kernels)

# The compiler's inlining budget is per file, so the searches do not share one when speed matters.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set_source_files_properties(${encodings} pancake/pancake.cc tiles/tiles.cc
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# The puzzles with their internal headers, for the command, the tests and the benchmarks.
add_library(fanout_puzzle_internals INTERFACE)
target_include_directories(fanout_puzzle_internals INTERFACE .)
target_link_libraries(fanout_puzzle_internals INTERFACE fanout::puzzles)

if(FANOUT_BUILD_CLI)
  add_subdirectory(cli)
endif()
