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
        column=14.17,
        card=2.09,
        face_down=9.78,
        last_face_down=6.24,
        off_suit=12.24,
        off_suit_over_face_down=0.8,
        gap=3.75,
        gap_upwards=4.67,
        gap_per_rank=0.05,
        first_gap=4.73,
        on_face_down=0.23,
        on_unseen=5.16,
        ace_on_top=2.42,
        long_run=0.2,
        kings_run=0.48,
        move=3.18,
        same_start=0.89,
        same_cost=3.39,
        filling=10.21,
    ),
    turning_up=17.3,
    with_space=12.8,
    per_host=0.15,
)
