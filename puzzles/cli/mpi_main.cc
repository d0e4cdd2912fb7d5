#include <exception>
#include <iostream>

#include "cli/run.h"
#include "fanout/mpi.h"

int main(int argc, char** argv) try {
  const fanout::Cluster cluster = fanout::JoinMpiCluster();
  return fanout::cli::Run(argc, argv, &cluster);
} catch (const std::exception& fault) {
  std::cerr << "fanout: " << fault.what() << '\n';
  return 1;
}
