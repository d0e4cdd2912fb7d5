fanout_find_package(CLI11 CLI11::CLI11)
fanout_find_package(nlohmann_json nlohmann_json::nlohmann_json)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "main\\.cc$")
add_library(fanout_cli STATIC ${sources})
# Every file includes CLI11, which is slow to compile, so they make one batch.
set_target_properties(fanout_cli PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
fanout_precompile(fanout_cli <CLI/CLI.hpp> <nlohmann/json.hpp>)
target_link_libraries(fanout_cli PUBLIC fanout_puzzle_internals
                                 PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Nothing here is hot, and the first build is the user's first wait.
target_compile_options(fanout_cli PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)

add_executable(fanout main.cc)
fanout_link_for_quick_start(fanout fanout_cli fanout::puzzles fanout::engine)
set(programs fanout)

if(FANOUT_HAS_MPI)
  add_executable(fanout-mpi mpi_main.cc)
  fanout_link_for_quick_start(fanout-mpi fanout_cli fanout::puzzles fanout::mpi fanout::engine)
  list(APPEND programs fanout-mpi)
endif()

if(FANOUT_INSTALL)
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${programs})
  install(FILES completion.bash RENAME fanout
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

  set(man_page ${CMAKE_CURRENT_BINARY_DIR}/fanout.1)
  add_custom_command(OUTPUT ${man_page} DEPENDS fanout man_page.cmake
    COMMAND ${CMAKE_COMMAND} -DFANOUT=$<TARGET_FILE:fanout> -DVERSION=${PROJECT_VERSION}
            -DOUTPUT=${man_page} -P ${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake)
  add_custom_target(fanout_man_page ALL DEPENDS ${man_page})
  install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
endif()
