fanout_add_library(engine
  src/count/branch_office.cc
  src/count/checkpoint.cc
  src/count/checkpoint_file.cc
  src/count/estimate.cc
  src/count/gauge.cc
  src/count/ledger.cc
  src/count/merge.cc
  src/count/office.cc
  src/count/run_count.cc
  src/count/units.cc
  src/files.cc
  src/kernel_files.cc
  src/memory.cc
  src/network.cc
  src/search_context.cc
  src/system_cores.cc
  src/system_memory.cc
  src/workers.cc)
target_include_directories(fanout_engine PRIVATE src)
target_link_libraries(fanout_engine
  PUBLIC absl::flat_hash_set absl::function_ref absl::int128 TBB::tbb Threads::Threads)
# In Ubuntu 22.04's oneTBB, task_group::defer is still a preview.
if(TBB_VERSION AND TBB_VERSION VERSION_LESS 2021.6)
  target_compile_definitions(fanout_engine PRIVATE TBB_PREVIEW_TASK_GROUP_EXTENSIONS=1)
endif()
if(FANOUT_SANITIZE MATCHES "thread")
  target_compile_definitions(fanout_engine PRIVATE FANOUT_PLAIN_THREADS)
endif()

if(FANOUT_HAS_MPI)
  add_subdirectory(mpi)
endif()
