// How many threads a run gets.
#pragma once

#include "cli/arguments.h"
#include "cli/console.h"
#include "fanout/cluster.h"

namespace fanout::cli {

// Says so on the console if that is fewer than were asked for, or if they will be starved.
int ChooseThreadCount(const Arguments& arguments, const Cluster* cluster, Console& console);

}  // namespace fanout::cli
