"""The hint for Klondike.

A game falls into stages, each of which ends by turning up an unseen card in a column. The hint
compares the ways to end the present stage, and takes the one with the best prospects. Until it has
seen the whole stock, it takes only safe cards from the waste, and in draw three none is safe.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

from saratoga_engine._core.notation import TURN
from saratoga_engine._core.phrases import phrase
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.reasons import explained
from saratoga_engine._families.common.stages import Plan, next_steps, plan_to
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.klondike.card_sets import ALL, NUMBERING, set_of
from saratoga_engine._families.klondike.prospects import Prospects, Weights
from saratoga_engine._families.klondike.search import KlondikeSpace, Layout
from saratoga_engine._families.klondike.stage import StageSpace, ways_to_end
from saratoga_engine._families.klondike.table import KlondikeTable
from saratoga_engine._search.best_first import Search
from saratoga_engine._search.numbering import HOME
from saratoga_engine._search.safety import safe_cards
from saratoga_engine._search.space import Step
from saratoga_engine._search.talon import is_out_of_reach, shift

# Positions to judge.
_FINDING_BUDGET = 2_000
_COMPARING_BUDGET = 800
# Positions to expand.
_ENDING_BUDGET = 3_000
_SALVAGE_BUDGET = 100

# When only one card is unseen, the others say which it is.
_NOTHING_TO_GUESS = 1


class _SalvageSpace(KlondikeSpace):
    def estimate(self, position: Layout) -> float:
        return -position.home.bit_count()


def advise(
    variant: Variant[KlondikeTable], seen: Seen, table: KlondikeTable, weights: Weights
) -> Hint:
    space = KlondikeSpace(table)
    here = space.position_of(table)
    stage = _stage_so_far(variant, seen, space)
    trodden = frozenset(map(space.key, stage))
    plan_from = partial(_plan_from, variant, weights, Seen(seen.game, seen.cards, ()))
    if seen.cards[-1] is None:
        safe: Sequence[Step] = [(NUMBERING.numbers[card], HOME) for card in safe_cards(table)]
        steps = safe[:1] or plan_from(here, trodden).steps
        if not steps:
            return Hint(TURN, phrase("Turn the stock to see more cards"))
    else:
        steps = next_steps(stage, space.key, plan_from)
        if steps and is_out_of_reach(steps[0][0], here.talon, here.turned, table.draw):
            # The player turned past a card that only this pass would bring up.
            here = here._replace(turned=shift(here.turned, len(here.talon), table.draw))
            steps = plan_from(here, trodden).steps
    # A step's host stands for either twin. Name the card being played, so the reason can cite it.
    later = [(card, host ^ 3 if host ^ 3 == steps[0][0] else host) for card, host in steps[1:]]
    advice = explained(table, space.spelled_out(table, steps[:1]) + later)
    for face_down, column in zip(table.face_down, table.columns, strict=True):
        if face_down and advice.move and advice.move.startswith(column[0]):
            return Hint(advice.move, phrase("Turns up a card"))
    return advice


def _stage_so_far(
    variant: Variant[KlondikeTable], seen: Seen, space: KlondikeSpace
) -> list[Layout]:
    """The position at the start of the present stage, and after each card move since."""
    stage: list[Layout] = []
    for table in variant.replay(seen):
        position = space.position_of(table)
        left = max(position.face_down.bit_count(), _NOTHING_TO_GUESS)
        if stage and stage[0].face_down.bit_count() > left:
            stage.clear()
        stage.append(position)
    return stage


@lru_cache(maxsize=512)
def _plan_from(
    variant: Variant[KlondikeTable],
    weights: Weights,
    opening: Seen,
    start: Layout,
    trodden: frozenset[Hashable],
) -> Plan:
    (table,) = variant.replay(opening)
    unseen = ALL - set_of(filter(None, opening.cards))
    first_pass = opening.cards[-1] is None
    space = KlondikeSpace(table)
    if first_pass or unseen.bit_count() > _NOTHING_TO_GUESS:
        blind = StageSpace(table, unseen, first_pass=first_pass)
        worth = Prospects(table, unseen, weights).worth
        ways = ways_to_end(blind, start, worth, _FINDING_BUDGET, _COMPARING_BUDGET, trodden)
        goal = ways[0].end if ways else None
    else:
        goal = next(Search(space, start, _ENDING_BUDGET, trodden).goals(), None)
    if goal:
        return plan_to(goal, space)
    if first_pass:
        return Plan([])
    # Cards home decide the places in a race that nobody wins, so play whatever still can be.
    salvage = Search(_SalvageSpace(table), start, _SALVAGE_BUDGET, trodden)
    return Plan((next(salvage.goals(), None) or salvage.closest).line())
