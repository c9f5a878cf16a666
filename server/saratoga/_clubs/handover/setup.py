"""Sets up moving and merging memberships."""

from saratoga._clubs.dailies import ClubDailies
from saratoga._clubs.events import ClubEvents
from saratoga._clubs.handover.results import ResultHandover
from saratoga._clubs.handover.routes import routes
from saratoga._clubs.handover.service import Handovers
from saratoga._clubs.handover.store import DEADLINE_KIND, HandoverStore
from saratoga._clubs.rules.club import ClubErased
from saratoga._clubs.service import Clubs, MemberLeft
from saratoga._clubs.store.clubs import ClubStore
from saratoga._daily.service import AttemptProposed
from saratoga._platform.process import Platform
from saratoga._players.store.players import Players
from saratoga._races.sittings import Sittings
from saratoga._tournaments.handover import EntryHandover


def setup(
    platform: Platform,
    players: Players,
    store: ClubStore,
    clubs: Clubs,
    dailies: ClubDailies,
    events: ClubEvents,
    entries: EntryHandover,
    sittings: Sittings,
) -> None:
    """Call it before anything else listens for `MemberLeft`."""
    stored = HandoverStore(platform.database, platform.deadlines)
    results = ResultHandover(stored, store, dailies, events, entries, sittings)
    platform.bus.on(MemberLeft, results.follow_leaver)
    platform.bus.on(AttemptProposed, results.refuse_if_taking)
    platform.bus.on(ClubErased, lambda erased: stored.erase(erased.club_id))
    platform.deadlines.on(DEADLINE_KIND, results.finish)
    handovers = Handovers(stored, store, clubs, players, dailies, entries, results)
    platform.router.add(routes, handovers)
