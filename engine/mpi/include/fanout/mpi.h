// Runs searches and counts over MPI. Link fanout::mpi, and start the program with mpirun:
//
//   const fanout::Cluster cluster = fanout::JoinMpiCluster();
//   auto table = fanout::Explore(puzzle, start, {.cluster = &cluster});
//   if (cluster.rank() == 0) Print(table);
#pragma once

#include "fanout/cluster.h"

namespace fanout {

// The cluster of all of MPI_COMM_WORLD. It serves one search or count at a time.
//
// If MPI is not yet started, this starts it, and ends it when the program ends; so it may be called
// again. A program that starts MPI itself must ask for at least MPI_THREAD_SERIALIZED. Throws
// std::runtime_error if it has not, or if it has called MPI_Finalize().
Cluster JoinMpiCluster();

}  // namespace fanout
