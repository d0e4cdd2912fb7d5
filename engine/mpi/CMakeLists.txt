fanout_add_library(mpi mpi_network.cc)
target_include_directories(fanout_mpi PRIVATE ../src)
target_link_libraries(fanout_mpi PUBLIC fanout::engine MPI::MPI_CXX)
