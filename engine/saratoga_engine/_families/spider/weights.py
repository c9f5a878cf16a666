"""Fitted on random two-suit shuffles, by nudging all at once and keeping what won more."""

from saratoga_engine._families.spider.columns import Weights
from saratoga_engine._families.spider.hint import Outlook

SOLVER = Weights(
    column=10.19,
    card=2.37,
    face_down=8.46,
    last_face_down=5.83,
    off_suit=11.9,
    off_suit_over_face_down=2.84,
    gap=2.96,
    gap_upwards=3.36,
    gap_per_rank=0.18,
    first_gap=4.9,
    on_face_down=0.23,
    on_unseen=10.0,
    ace_on_top=2.28,
    long_run=0.19,
    kings_run=0.59,
    move=2.29,
    same_start=0.89,
    same_cost=3.09,
    filling=5.65,
)

HINT = Outlook(
    Weights(
        column=16.4,
        card=2.73,
        face_down=12.37,
        last_face_down=4.43,
        off_suit=14.05,
        off_suit_over_face_down=-0.65,
        gap=2.7,
        gap_upwards=3.49,
        gap_per_rank=0.27,
        first_gap=5.55,
        on_face_down=0.23,
        on_unseen=0.62,
        ace_on_top=2.68,
        long_run=0.21,
        kings_run=0.59,
        move=2.74,
        same_start=0.89,
        same_cost=4.21,
        filling=12.21,
    ),
    turning_up=18.8,
    with_space=14.1,
)
