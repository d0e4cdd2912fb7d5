#include "cli/run.h"

int main(int argc, char** argv) { return fanout::cli::Run(argc, argv, nullptr); }
