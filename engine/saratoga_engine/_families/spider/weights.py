"""Fitted by self-play on random two-suit shuffles, with SPSA. They serve one suit as well."""

from saratoga_engine._families.spider.columns import Weights
from saratoga_engine._families.spider.hint import Outlook

SOLVER = Weights(
    column=14.77,
    card=4.25,
    face_down=14.62,
    last_face_down=10.14,
    off_suit=20.81,
    gap=4.35,
    gap_upwards=5.73,
    gap_per_rank=0.26,
    first_gap=8.62,
    on_face_down=0.18,
    ace_on_top=4.28,
    long_run=0.36,
    kings_run=0.94,
    move=3.96,
    same_start=1.38,
    same_cost=3.08,
    filling=7.23,
)

HINT = Outlook(
    Weights(
        column=31.43,
        card=5.08,
        face_down=20.35,
        last_face_down=16.87,
        off_suit=20.71,
        gap=2.36,
        gap_upwards=6.9,
        gap_per_rank=0.09,
        first_gap=8.05,
        on_face_down=0.23,
        ace_on_top=2.9,
        long_run=0.42,
        kings_run=0.94,
        move=3.42,
        same_start=0.89,
        same_cost=10.61,
        filling=4.51,
    ),
    turning_up=36.7,
    with_space=27.9,
)
