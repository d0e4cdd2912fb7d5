// Each encoding's name for --encoding, and the function in this folder that makes its solver.
FANOUT_ENCODING("digits", MakeDigits)
FANOUT_ENCODING("items", MakeItems)
FANOUT_ENCODING("pairs", MakePairs)
FANOUT_ENCODING("counts", MakeCounts)
