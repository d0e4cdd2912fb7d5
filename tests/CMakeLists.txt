find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

# The code under test is compiled elsewhere, or is a toy, so optimising here only slows the build.
add_compile_options($<$<CONFIG:Release>:-O1>)
if(FANOUT_SANITIZE MATCHES "address")
  add_compile_options(-O0)
endif()
if(FANOUT_SANITIZE)
  add_compile_definitions(FANOUT_IS_SANITIZED)
endif()
if(CMAKE_BUILD_TYPE STREQUAL "Debug" OR FANOUT_SANITIZE)
  add_compile_definitions(FANOUT_IS_SLOW_BUILD)
endif()

add_library(source_folder OBJECT support/source_folder.cc)
target_include_directories(source_folder PRIVATE .)
target_compile_definitions(source_folder PRIVATE FANOUT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

function(fanout_add_gtest name label)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE . ../engine/src)
  target_link_libraries(${name} PRIVATE GTest::gtest_main fanout::zstd source_folder)
  fanout_precompile(${name} <gtest/gtest.h>)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS ${label})
endfunction()

fanout_add_gtest(engine_tests engine
  engine/algorithms_test.cc
  engine/batches_test.cc
  engine/blocks_test.cc
  engine/budget_test.cc
  engine/changed_rules_test.cc
  engine/checkpoint_test.cc
  engine/count_test.cc
  engine/disk_store_test.cc
  engine/distance_map_test.cc
  engine/distance_table_test.cc
  engine/duplicate_filter_test.cc
  engine/explore_test.cc
  engine/limits_test.cc
  engine/machine_test.cc
  engine/many_threads_test.cc
  engine/ordinary_states_test.cc
  engine/paths_test.cc
  engine/saving_test.cc
  engine/search_checkpoint_test.cc
  engine/shards_test.cc
  engine/shortcuts_test.cc
  engine/state_hash_test.cc
  engine/stores_test.cc
  engine/table_cache_test.cc
  engine/wrong_puzzles_test.cc
  engine/visited_set_test.cc)
target_link_libraries(engine_tests PRIVATE fanout::engine)
if(FANOUT_SANITIZE MATCHES "thread")
  # The other puzzles leave all that is parallel to the engine. Building only these saves minutes.
  file(GLOB threaded CONFIGURE_DEPENDS ../puzzles/common/*.cc ../puzzles/robots/*.cc ../puzzles/tiles/*.cc
       ../puzzles/twisty/guide/symmetric_table.cc ../puzzles/twisty/model/model.cc
       ../puzzles/twisty/parse/lines.cc ../puzzles/twisty/parse/puzzle_file.cc
       ../puzzles/twisty/rules/*.cc ../puzzles/twisty/symmetry/*.cc)
  list(FILTER threaded EXCLUDE REGEX "command\\.cc$")
  target_sources(engine_tests PRIVATE puzzles/robots_threads_test.cc puzzles/tiles_threads_test.cc
                                      puzzles/twisty_symmetry_test.cc ${threaded})
  target_include_directories(engine_tests PRIVATE ../puzzles ../puzzles/include)
  target_link_libraries(engine_tests PRIVATE absl::str_format absl::strings)
endif()

fanout_add_gtest(puzzle_tests puzzles
  puzzles/boards_parse_test.cc
  puzzles/hard_instances_test.cc
  puzzles/parse_stop_test.cc
  puzzles/permutations_test.cc
  puzzles/queens_colours_test.cc
  puzzles/queens_join_test.cc
  puzzles/queens_routes_test.cc
  puzzles/queens_test.cc
  puzzles/robots_test.cc
  puzzles/robots_threads_test.cc
  puzzles/rtg_check_test.cc
  puzzles/rtg_guide_test.cc
  puzzles/rtg_parse_test.cc
  puzzles/rtg_stated_rules_test.cc
  puzzles/rtg_test.cc
  puzzles/text_test.cc
  puzzles/tiles_threads_test.cc
  puzzles/twisty_notation_test.cc
  puzzles/twisty_parse_test.cc
  puzzles/twisty_symmetry_test.cc
  puzzles/twisty_test.cc)
target_link_libraries(puzzle_tests PRIVATE fanout_puzzle_internals)

fanout_add_gtest(app_tests app engine/profile_rows_test.cc)
target_include_directories(app_tests PRIVATE ../engine)
target_link_libraries(app_tests PRIVATE fanout::app nlohmann_json::nlohmann_json)

function(fanout_add_python_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${name}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end)
  set_tests_properties(${name} PROPERTIES LABELS end-to-end ENVIRONMENT
    "FANOUT_BUILD=${PROJECT_BINARY_DIR};FANOUT_BUILD_TYPE=${CMAKE_BUILD_TYPE};FANOUT_SANITIZE=${FANOUT_SANITIZE};CXX=${CMAKE_CXX_COMPILER};MPIEXEC=${MPIEXEC_EXECUTABLE}")
endfunction()

add_library(own_program_code OBJECT support/own_program.cc)
target_link_libraries(own_program_code PUBLIC fanout::app)
add_executable(own_program)
target_link_libraries(own_program PRIVATE own_program_code)

fanout_add_python_test(commands)
fanout_add_python_test(own_program)
fanout_add_python_test(profile)
fanout_add_python_test(saved_searches)
fanout_add_python_test(solving)
fanout_add_python_test(twisty)
fanout_add_python_test(usage)

add_subdirectory(fuzz)

# The rest measure memory, need long counts, or build other programs: a sanitizer adds nothing.
if(FANOUT_SANITIZE)
  return()
endif()

foreach(example amphipods derangements hanoi hanoi_tables lights rush_hour)
  add_executable(${example} ../docs/examples/${example}.cc)
  target_link_libraries(${example} PRIVATE fanout::app)
endforeach()
add_executable(saved_switches support/saved_switches.cc)
target_link_libraries(saved_switches PRIVATE fanout::engine)
fanout_add_python_test(layers)
fanout_add_python_test(limits)
fanout_add_python_test(long_runs)
fanout_add_python_test(manual)
fanout_add_python_test(rebuilt_program)
fanout_add_python_test(rush_hour)
if(FANOUT_INSTALL)
  fanout_add_python_test(install)
  # The longest test starts first, so that the others run beside it.
  set_tests_properties(install PROPERTIES COST 1000)
endif()
if(FANOUT_BUILD_BENCH)
  fanout_add_python_test(bench)
endif()

if(FANOUT_HAS_MPI)
  add_executable(cluster_tests engine/cluster_test.cc)
  target_include_directories(cluster_tests PRIVATE . ../engine/src)
  target_link_libraries(cluster_tests PRIVATE fanout::mpi GTest::gtest)
  # In the order that is least likely to work.
  add_executable(own_program_mpi $<TARGET_OBJECTS:own_program_code>)
  target_link_libraries(own_program_mpi PRIVATE fanout::engine fanout::app fanout::mpi)
  fanout_add_python_test(mpi)
endif()

# Built against the installed package by the install test. Here it is only for clang-tidy to see.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/doubling.cc consumer/main.cc)
set_target_properties(consumer PROPERTIES UNITY_BUILD OFF)
target_link_libraries(consumer PRIVATE fanout::puzzles)
