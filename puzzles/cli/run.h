// The whole command line, shared by fanout and fanout-mpi.
#pragma once

#include "fanout/cluster.h"

namespace fanout::cli {

// Returns the exit code: in a cluster, the same on every rank.
int Run(int argc, char** argv, const Cluster* cluster);

}  // namespace fanout::cli
