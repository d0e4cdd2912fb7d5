// Each command's CommandInfo, which is defined in its file in this folder. --help keeps this order.
FANOUT_COMMAND(kRtg)
FANOUT_COMMAND(kRobots)
FANOUT_COMMAND(kSuperqueens)
FANOUT_COMMAND(kQueens)
FANOUT_COMMAND(kMerge)
FANOUT_COMMAND(kTiles)
FANOUT_COMMAND(kPancake)
FANOUT_COMMAND(kInfo)
