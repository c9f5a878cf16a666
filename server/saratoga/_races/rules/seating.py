"""What players and hosts do to a race. Repeating any step changes nothing more."""

from collections.abc import Container

from saratoga._platform.errors import Forbidden, NotRunning, RaceFull, Replaced
from saratoga._players.rules import Player
from saratoga._races.rules import turns
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import MAX_SEATS, Race
from saratoga._races.rules.seat import Seat
from saratoga_engine import phrase

# How long a quick match waits for the socket of someone who has just asked for it.
ARRIVAL_MS = 10_000
# Long enough to reload, or to ride out a dropped line.
AWAY_MS = 20_000


def reserve_seat(race: Race, player: Player | Seat, now: int) -> Seat:
    seat = Seat(player.id, bot=player.bot, name=player.name, tag=player.tag, gone_since=now)
    seat.established = player.established
    add_seat(race, seat)
    race.attended_at = now
    if race.host is None and policy_of(race).hosted:
        race.host = player.id
    return seat


def add_seat(race: Race, seat: Seat) -> None:
    if race.state != "waiting":
        raise RaceFull("This race has already started.")
    if len(race.seats) >= race.capacity:
        raise RaceFull("Every seat in this race is taken.")
    race.seats.append(seat)


def _check_welcome(race: Race, player: Player) -> None:
    if not policy_of(race).open_lobby:
        raise Forbidden("The seats in this race are reserved.")
    if player.id in race.barred:
        raise Forbidden("The host removed you from this race.")


def join(
    race: Race,
    player: Player,
    socket: str,
    now: int,
    *,
    tab: str | None = None,
    takeover: bool = True,
) -> None:
    seat = race.find_seat(player.id)
    if seat is None:
        _check_welcome(race, player)
        seat = reserve_seat(race, player, now)
    elif not takeover and seat.socket is not None and seat.tab != tab:
        raise Replaced
    if race.series_host == player.id:
        race.host = player.id
    if policy_of(race).in_turns and not race.started:
        race.attended_at = now  # The wait for the other player runs from here.
    seat.socket, seat.tab, seat.gone_since, seat.hidden = socket, tab, None, False


def enqueue(race: Race, player: Player) -> None:
    """Lines a latecomer up for a seat in this round, or else in the next."""
    if race.includes(player.id):
        return
    _check_welcome(race, player)
    if race.started and policy_of(race).is_findable(race) and player.id not in race.dropped:
        raise Forbidden("Anyone can watch this race. To play the next, ask a player for its link.")
    if (race.lobby_capacity or race.capacity) == 1:
        raise Forbidden("This is a game for one player.")
    if len(race.queue) >= MAX_SEATS:
        raise RaceFull(phrase("{count} people are already waiting for a seat.", count=MAX_SEATS))
    race.queue.append(Seat(player.id, bot=player.bot, name=player.name, tag=player.tag))


def dequeue(race: Race, player_id: str) -> None:
    race.queue = [waiting for waiting in race.queue if waiting.id != player_id]


def set_ready(race: Race, seat: Seat, ready: bool) -> None:
    if race.awaits(seat):
        seat.ready = ready


def disconnect(race: Race, seat: Seat, now: int) -> None:
    if seat.connected:
        seat.gone_since = race.attended_at = now
        if race.awaits(seat):
            seat.ready = False
        elif race.state == "countdown" and not policy_of(race).starts_without_absentees:
            _reopen_lobby(race, now)
            race.paired_at = now


def is_unwelcome(race: Race, player_id: str, blocked: Container[str]) -> bool:
    """Whether it is a rematch or a challenge, unplayed, with none but the `blocked`."""
    seat = race.find_seat(player_id)
    if seat is None or race.has_dealt(player_id) or not (race.series or race.open_until):
        return False
    others = [other.id for other in race.people if other is not seat]
    return seat.hidden or (bool(others) and all(other in blocked for other in others))


def has_left(seat: Seat, now: int) -> bool:
    return seat.gone_since is not None and now >= seat.gone_since + AWAY_MS


def lend_hosting(race: Race, heir: Seat) -> None:
    race.series_host, race.host = race.series_host or race.host, heir.id


def is_still_queuing(seat: Seat, now: int) -> bool:
    if seat.gone_since is None:
        return True
    return seat.socket is None and now < seat.gone_since + ARRIVAL_MS


def resign(race: Race, player_id: str, now: int) -> None:
    seat = race.find_seat(player_id)
    if seat is None:
        return
    if not race.started and policy_of(race).in_turns:
        turns.call_off(race, seat)
    elif not race.started and policy_of(race).has_lobby:
        free_seat(race, seat, now)
    elif seat.playing:
        seat.finish("resigned", race.seen_by(seat.id).elapsed_ms(now))


def _reopen_lobby(race: Race, now: int) -> None:
    race.state, race.starts_at, race.ends_at, race.attended_at = "waiting", None, None, now
    race.interrupted = False
    for seat in race.people:
        seat.ready = seat.ready and seat.connected


def free_seat(race: Race, seat: Seat, now: int) -> None:
    race.seats.remove(seat)
    _reopen_lobby(race, now)
    if race.series_host == seat.id:
        race.series_host = None
    if race.host == seat.id:
        heirs = sorted(race.people, key=lambda heir: (not heir.connected, heir.bot))
        race.host = heirs[0].id if heirs else None
    # Nobody else may take a reserved seat, so whoever is left must ask again.
    race.deleted = not policy_of(race).open_lobby


def drop_absentee(race: Race, seat: Seat, now: int) -> None:
    free_seat(race, seat, now)
    race.dropped = (*race.dropped, seat.id)[-MAX_SEATS:]


def check_host(race: Race, player_id: str) -> None:
    if race.host != player_id or not policy_of(race).open_lobby:
        raise Forbidden("Only the host of an unranked race can do that.")
    if race.state != "waiting":
        raise Forbidden("That can only be done before the countdown.")


def cut_short(race: Race, player_id: str, now: int) -> None:
    """Ends the people's games early. Bots and ghosts still play their recordings to the end.

    The host may do it. So may any player, once the host and all who are still playing have left.
    """
    if not policy_of(race).open_lobby:
        raise Forbidden("Only the host of an unranked race can end it.")
    awaited = [seat for seat in race.people if seat.playing or seat.id == race.host]
    if race.host != player_id and not all(has_left(seat, now) for seat in awaited):
        raise Forbidden(
            phrase(
                "Only the host can end it, until the host and everyone still playing"
                " have been away for {seconds} seconds.",
                seconds=AWAY_MS // 1000,
            )
        )
    if not race.started:
        raise NotRunning("This race has not started.")
    for seat in race.people:
        if seat.playing:
            seat.finish("timed_out", race.elapsed_ms(now))
            race.ended_by = player_id


def start_with_those_present(race: Race, now: int) -> None:
    for seat in race.people:
        if not seat.connected:
            drop_absentee(race, seat, now)
    drop_empty_seats(race)
    for seat in race.seats:
        seat.ready = True


def drop_empty_seats(race: Race) -> None:
    if len(race.seats) < race.capacity:
        race.lobby_capacity = race.lobby_capacity or race.capacity
        race.capacity, race.quorum = len(race.seats), None


def kick(race: Race, player_id: str, now: int) -> None:
    if player_id == race.host:
        raise Forbidden("To leave your own race, resign.")
    seat = next((seat for seat in race.seats + race.queue if seat.id == player_id), None)
    if seat is None:
        return
    if race.find_seat(player_id):
        free_seat(race, seat, now)
    dequeue(race, player_id)
    if not seat.recorded:
        race.barred.append(player_id)


def resize(race: Race, capacity: int) -> None:
    if capacity < len(race.seats):
        raise Forbidden(phrase("{count} seats are already taken.", count=len(race.seats)))
    race.capacity, race.quorum, race.lobby_capacity = capacity, None, None


def make_room(race: Race) -> None:
    if len(race.seats) == race.capacity < MAX_SEATS:
        resize(race, race.capacity + 1)
