# What the libraries need. The command, the tests and the benchmarks find their own extras.

find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(absl REQUIRED)

# Only Highway's headers: loading its library would take longer than a small search.
# This one first came with Highway 1.0, the oldest that will do.
find_path(FANOUT_HIGHWAY_INCLUDE_DIR hwy/per_target.h)

if(FANOUT_WITH_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(FANOUT_WITH_MPI AND MPI_CXX_FOUND)
  set(FANOUT_HAS_MPI ON)
else()
  set(FANOUT_HAS_MPI OFF)
  message(STATUS "fanout: building without MPI")
endif()
