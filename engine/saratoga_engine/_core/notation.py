"""The moves that are written alike in every game. Each family writes its own card moves."""

TURN = "S"
UNDO = "U"
FINISH = "FINISH"
