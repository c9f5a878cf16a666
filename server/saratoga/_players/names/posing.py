"""Names that pose as the site or its staff."""

from itertools import combinations
from urllib.parse import urlsplit

from saratoga._players.names.lexicon import Exceptions, Lexicon, Match
from saratoga._players.names.spelling import Spelling, run_together
from saratoga._players.rules import DELETED_NAME

_SITE = {"saratoga"}
_OFFICES = {"admin", "administrator", "moderator", "moderador", "moderateur", "official"}
_EVERYDAY_OFFICES = {"staff", "mod", "mods", "support", "sysop", "system"}
# With what the pages call these two in each language. A test holds them to the catalogues.
_GONE_NAMES = f"""{DELETED_NAME}, Deleted user, Deleted account, Gelöschtes Konto,
    Jugador eliminado, Joueur supprimé, Jogador excluído, 削除されたプレイヤー, لاعب محذوف"""
_CUP_NAMES = """Daily cup, Tagespokal, Copa diaria, Coupe du jour, Copa do dia, デイリーカップ,
    الكأس اليومية"""
_GONE = set(map(run_together, _GONE_NAMES.split(",")))
_SITES_EVENTS = set(map(run_together, _CUP_NAMES.split(",")))
_FILLER = "the a of s site team real solitaire daily weekly cup club tournament championship open"
_INNOCENT = "badmin padmin admina admini cadmin ladmin unofficial"
_TOWN = "Saratoga Springs"
_SHORT_LABEL = 3  # As in "co.uk" and "org.au".


def _names_of_host(public_url: str | None) -> set[str]:
    """For play.cardroom.org: cardroom, playcardroom, cardroomorg and playcardroomorg."""
    labels = (urlsplit(public_url or "").hostname or "").split(".")
    if len(labels) < 2 or labels[-1].isdigit():
        return set()
    own = len(labels) - (3 if len(labels) > 2 and len(labels[-2]) <= _SHORT_LABEL else 2)
    spans = combinations(range(len(labels) + 1), 2)
    return {run_together("".join(labels[start:end])) for start, end in spans if start <= own < end}


class Posing:
    def __init__(self, public_url: str | None) -> None:
        self._site = _SITE | _names_of_host(public_url)
        self._stems = Lexicon(_SITE | _OFFICES)
        self._words = Lexicon(self._site | _OFFICES | _EVERYDAY_OFFICES | _GONE | _SITES_EVENTS)
        self._filler = Lexicon(_FILLER.split())
        self._town = Exceptions([_TOWN])
        self._innocent = Lexicon(_INNOCENT.split())

    def as_player(self, name: Spelling) -> list[Match]:
        """Any mention of the site or of an office. A host's name may also be somebody's own."""
        innocent = list(self._innocent.also_within_words(name))
        stems = [
            match
            for match in self._stems.also_within_words(name)
            if match.is_whole(name) or not any(part.covers(match) for part in innocent)
        ]
        words = [
            match
            for match in self._words.whole_words(name)
            if match.word in _EVERYDAY_OFFICES | _GONE and _is_meant(name, match)
        ]
        towns = self._town.find(name)
        mentions = [match for match in stems + words if not any(t.covers(match) for t in towns)]
        return mentions + self.as_event(name)

    def as_event(self, name: Spelling) -> list[Match]:
        """A town is called Saratoga, and schools have staff, so a mention is not enough.

        It poses if it puts the site beside an office, or says nothing of whose else it is.
        """
        found = list(self._words.find(name))
        sites = [match for match in found if match.word in self._site]
        offices = [match for match in found if match.word in _OFFICES | _EVERYDAY_OFFICES]
        if paired := [s for s in sites for office in offices if _adjoin(name, s, office)]:
            return paired
        found = [match for match in found if match.is_whole(name) and _is_meant(name, match)]
        if any(match.word not in {"admin", *_EVERYDAY_OFFICES} for match in found):
            explained = found + self._filler.whole_words(name)
        else:
            explained = found  # "Staff Cup" is some school's.
        return [] if name.letters_outside([(m.start, m.end) for m in explained]) else found


def _is_meant(name: Spelling, match: Match) -> bool:
    """A short word is too easily made by chance, as in "Mood" and "Mo D"."""
    return len(match.word) > 4 or (len(match.signs(name)) <= len(match.word) and not match.split)


def _adjoin(name: Spelling, one: Match, other: Match) -> bool:
    first, second = sorted((one, other), key=lambda match: match.start)
    between = "".join(s.plain for s in name.signs[first.end : second.start] if not s.gap)
    return between in ("", "s") and first.start in name.breaks and second.end in name.breaks
