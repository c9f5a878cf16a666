"""The one filter between a stored race and the outside world."""

from typing import Any

from saratoga._base.errors import Refusal
from saratoga._domain.race import Race, Seat
from saratoga._domain.standings import places


def deal_is_public(race: Race, now: int) -> bool:
    revealed = race.state == "over" if race.kind == "match" else race.started
    return revealed and now >= race.secret_until


def check_watchable(race: Race, now: int) -> None:
    if race.kind in ("daily", "retry") and now < race.secret_until:
        raise Refusal("forbidden", "A daily deal cannot be watched until its day closes.")


def check_replayable(race: Race, now: int) -> None:
    if race.state != "over":
        raise Refusal("forbidden", "This race is not over yet.")
    if not deal_is_public(race, now):
        raise Refusal("forbidden", "This deal stays secret until its day closes.")


def race_view(race: Race, now: int) -> dict[str, Any]:
    return {
        "id": race.id,
        "game": race.game,
        "state": race.state,
        "kind": race.kind,
        "ranked": race.ranked,
        "public": race.public,
        "hints": race.hints,
        "host": race.host,
        "day": race.day,
        "deal": race.deal if deal_is_public(race, now) else None,
        "verdict": race.verdict,
        "seats": race.capacity,
        "time_limit_s": race.time_limit_s,
        "starts_at": race.starts_at,
        "ends_at": race.ends_at,
        "rematch": race.rematch,
        "series": race.series,
        "round": race.round,
        "players": list(map(_player_view, race.seats, places(race))),
    }


def _player_view(seat: Seat, place: int | None) -> dict[str, Any]:
    return {
        "id": seat.id,
        "name": seat.name,
        "tag": seat.tag,
        "bot": seat.bot,
        "ghost": seat.ghost_of is not None,
        "ready": seat.ready,
        "connected": seat.connected,
        "status": seat.status,
        "forfeited": seat.forfeited,
        "home": seat.home,
        "move_count": seat.move_count,
        "assisted": seat.assisted,
        "held": seat.held,
        "time_ms": seat.time_ms,
        "place": place,
        "rating": seat.rating and {"before": seat.rating.before, "after": seat.rating.after},
    }
