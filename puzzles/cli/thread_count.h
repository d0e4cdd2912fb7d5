// How many threads a run gets.
#pragma once

#include "cli/console.h"
#include "fanout/cluster.h"

namespace fanout::cli {

// `asked` is 0 for the default. Says so on the console if that is fewer than were asked for, or if
// they will be starved.
int ChooseThreadCount(int asked, size_t memory_limit, const Cluster* cluster, Console& console);

}  // namespace fanout::cli
