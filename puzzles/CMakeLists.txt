# A new puzzle is built with no line here. Its command is in files or a folder with that word in their
# names, and all else is part of the library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
set(command_sources ${sources})
list(FILTER command_sources INCLUDE REGEX "command")
list(FILTER sources EXCLUDE REGEX "command|^main\\.cc$|/(lanes|count_units)\\.cc$")

fanout_add_library(puzzles ${sources})
target_include_directories(fanout_puzzles PRIVATE .)
target_link_libraries(fanout_puzzles PUBLIC fanout::engine
                                     PRIVATE absl::str_format absl::strings)
add_subdirectory(queens)

fanout_batch_by_folder(fanout_puzzles "")
fanout_compile_alone(
  pancake/solver.cc
  robots/solver.cc
  rtg/guide/a_star.cc
  rtg/solver.cc
  tiles/growing_patterns.cc
  twisty/search/packed_search.cc
  twisty/solver.cc
  twisty/symmetry/symmetric_distances.cc)

# The puzzles with the headers that are not installed, for the command, tests and benchmarks.
add_library(fanout_puzzle_internals INTERFACE)
target_include_directories(fanout_puzzle_internals INTERFACE .)
target_link_libraries(fanout_puzzle_internals INTERFACE fanout::puzzles absl::str_format absl::strings)

if(NOT FANOUT_BUILD_CLI)
  return()
endif()

add_library(fanout_commands OBJECT main.cc ${command_sources})
set_target_properties(fanout_commands PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(fanout_commands PRIVATE ../engine)
target_link_libraries(fanout_commands PRIVATE fanout_puzzle_internals fanout::app nlohmann_json::nlohmann_json)
fanout_precompile(fanout_commands <nlohmann/json.hpp>)
fanout_compile_quickly(fanout_commands)

add_executable(fanout)
fanout_link_for_quick_start(fanout fanout_commands fanout::puzzles fanout::app fanout::no_mpi fanout::engine)
set(programs fanout)
if(FANOUT_HAS_MPI)
  add_executable(fanout-mpi)
  fanout_link_for_quick_start(fanout-mpi fanout_commands fanout::puzzles fanout::app fanout::mpi fanout::engine)
  list(APPEND programs fanout-mpi)
endif()

if(FANOUT_INSTALL)
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${programs})
  install(FILES completion.bash RENAME fanout
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

  set(man_page ${CMAKE_CURRENT_BINARY_DIR}/fanout.1)
  set(writer ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
  add_custom_command(OUTPUT ${man_page} DEPENDS fanout ${writer}
    COMMAND ${CMAKE_COMMAND} -DFANOUT=$<TARGET_FILE:fanout> -DVERSION=${PROJECT_VERSION}
            -DOUTPUT=${man_page} -P ${writer})
  add_custom_target(fanout_man_page ALL DEPENDS ${man_page})
  install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
endif()
