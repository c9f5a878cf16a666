"""What players and hosts do to a race. Repeating any step changes nothing more."""

from saratoga._base.errors import Refusal
from saratoga._domain.race import Player, Race, Seat

# How long a quick match waits for the socket of someone who has just asked for it.
ARRIVAL_MS = 10_000


def hold_seat(race: Race, player: Player, now: int) -> Seat:
    seat = Seat(player.id, bot=player.bot, name=player.name, tag=player.tag, gone_since=now)
    add_seat(race, seat)
    race.attended_at = now
    if race.host is None and race.kind != "match":
        race.host = player.id
    return seat


def add_seat(race: Race, seat: Seat) -> None:
    if race.state != "waiting":
        raise Refusal("race_full", "This race has already started.")
    if len(race.seats) >= race.capacity:
        raise Refusal("race_full", "Every seat in this race is taken.")
    race.seats.append(seat)


def join(race: Race, player: Player, socket: str, now: int) -> None:
    seat = race.find_seat(player.id)
    if seat is None:
        if race.kind != "casual":
            raise Refusal("forbidden", "The seats in this race are reserved.")
        if player.id in race.barred:
            raise Refusal("forbidden", "The host removed you from this race.")
        seat = hold_seat(race, player, now)
    seat.socket, seat.claimed_at, seat.gone_since = socket, now, None


def make_ready(race: Race, seat: Seat) -> None:
    if race.state == "waiting":
        seat.ready = True


def disconnect(race: Race, seat: Seat, now: int) -> None:
    if seat.connected:
        seat.gone_since = race.attended_at = now
        if race.state == "waiting":
            seat.ready = False


def is_still_queuing(seat: Seat, now: int) -> bool:
    if seat.gone_since is None:
        return True
    return seat.claimed_at is None and now < seat.gone_since + ARRIVAL_MS


def resign(race: Race, player_id: str, now: int) -> None:
    seat = race.find_seat(player_id)
    if seat is None:
        return
    if not race.started:
        _free_seat(race, seat, now)
    elif seat.status == "playing":
        seat.status = "resigned"


def _free_seat(race: Race, seat: Seat, now: int) -> None:
    race.seats.remove(seat)
    race.state, race.starts_at, race.ends_at, race.attended_at = "waiting", None, None, now
    for other in race.people:
        other.ready = other.ready and other.connected
    if race.host == seat.id:
        heirs = sorted(race.people, key=lambda heir: (not heir.connected, heir.bot))
        race.host = heirs[0].id if heirs else None
    # Nobody else may take a reserved seat, so whoever is left must ask again.
    race.deleted = race.kind != "casual"


def check_host(race: Race, player_id: str) -> None:
    if race.host != player_id or race.kind != "casual":
        raise Refusal("forbidden", "Only the host of an unranked race can do that.")
    if race.state != "waiting":
        raise Refusal("forbidden", "That can only be done before the countdown.")


def start_with_those_present(race: Race) -> None:
    race.seats = [seat for seat in race.seats if seat.connected]
    race.capacity = len(race.seats)
    for seat in race.seats:
        seat.ready = True


def kick(race: Race, player_id: str, now: int) -> None:
    if player_id == race.host:
        raise Refusal("forbidden", "To leave your own race, resign.")
    seat = race.find_seat(player_id)
    if seat is not None:
        _free_seat(race, seat, now)
        if not seat.recorded:
            race.barred.append(player_id)


def configure(race: Race, capacity: int | None, public: bool | None) -> None:
    if capacity is not None:
        if capacity < len(race.seats):
            raise Refusal("forbidden", f"{len(race.seats)} seats are already taken.")
        race.capacity = capacity
    if public is not None:
        race.public = public
