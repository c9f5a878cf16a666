"""What the fair-play check saw, in words for a moderator."""

from saratoga._races.rules.seat import Finding

_WORDS = {
    "speed": "Played faster than a hand can move.",
    "hint": "Repeats the hint's own line: {moves} moves, {percent}% of those compared.",
    "solver": "Repeats the solver's line: {moves} moves, {percent}% of those compared.",
    "attempt": "Repeats an earlier attempt from the same device or network:"
    " {moves} moves, {percent}% of those compared.",
    "foresight": "Played as if the hidden cards were known: {percent}% lucky, over {moves} moves.",
    "rhythm": "Moved with a machine's rhythm: {percent}% even, over {moves} moves.",
}


def in_words(finding: Finding) -> str:
    return _WORDS[finding.reason].format(moves=finding.moves, percent=finding.percent)
