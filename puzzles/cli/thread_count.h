// How many threads a run gets.
#pragma once

#include "cli/console.h"
#include "cli/shared_options.h"
#include "fanout/cluster.h"

namespace fanout::cli {

// Says so on the console if that is fewer than were asked for, or if they will be starved.
int ChooseThreadCount(const SharedOptions& shared, const Cluster* cluster, Console& console);

}  // namespace fanout::cli
