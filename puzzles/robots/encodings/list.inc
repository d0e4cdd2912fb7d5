// Each encoding's name for --encoding, and the function in this folder that makes its solver.
FANOUT_ENCODING("labelled", MakeLabelled)
FANOUT_ENCODING("sorted", MakeSorted)
FANOUT_ENCODING("bitboard", MakeBitboard)
FANOUT_ENCODING("rank", MakeRank)
