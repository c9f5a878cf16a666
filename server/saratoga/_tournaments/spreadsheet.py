"""A tournament's standings, or its teams', as a spreadsheet."""

from collections import defaultdict
from datetime import datetime
from zoneinfo import ZoneInfo

from saratoga._platform.errors import NotFound
from saratoga._platform.http.parameters import Spreadsheet, spreadsheet
from saratoga._platform.spreadsheet import Duration
from saratoga._players.spreadsheet import Columns, nth, standings_sheet
from saratoga._races.access import Access
from saratoga._tournaments.rules.tournament import Tournament
from saratoga._tournaments.tables import Table
from saratoga._tournaments.wire import TournamentRow, TournamentView


async def tournament_sheet(table: Table, access: Access, now: int, *, teams: bool) -> Spreadsheet:
    tournament, view = table.tournament, table.view(0, 0)
    club, zone = await access.name_and_zone(view.club) if view.club else ("", "UTC")
    played_at = view.latest_round.starts_at if view.latest_round else now
    day = datetime.fromtimestamp(played_at // 1000, ZoneInfo(zone)).date()
    name = f"{club}, {view.name}, {'teams' if teams else 'standings'}, {day}"
    rounds = [_heading(tournament, round_.id) for round_ in tournament.scored_rounds]
    if not teams:
        return standings_sheet(name, _columns(view, rounds), table.rows)
    if not view.teams:
        raise NotFound("This tournament has no teams.")
    rows = ([r.rank, r.team, r.points, r.size, *r.rounds] for r in view.team_standings)
    return spreadsheet(name, ["Place", "Team", "Points", "Players", *rounds], rows)


def _heading(tournament: Tournament, number: int) -> str:
    voids = (
        f" (dealt again: {void.reason})" if void.replayed else f" (void: {void.reason})"
        for void in tournament.voids
        if void.round == number
    )
    return f"Round {number}{''.join(voids)}"


def _columns(view: TournamentView, rounds: list[str]) -> Columns[TournamentRow]:
    corrections = defaultdict(list)
    for each in view.corrections:
        was = "" if each.was is None else f" from {each.was}"
        text = f"Round {each.round} corrected{was} to {each.points}: {each.reason}"
        corrections[each.player].append(text)
    columns: Columns[TournamentRow] = {
        "Team": lambda row: row.team,
        "Handicap (% of time counted)": lambda row: row.handicap,
        "Rounds survived": lambda row: row.survived,
        "Knocked out": lambda row: row.out,
        "Points": lambda row: row.points,
        **{heading: nth(lambda row: row.rounds, index) for index, heading in enumerate(rounds)},
        "Rounds won": lambda row: row.wins,
        "Total time": lambda row: Duration(row.time_ms),
        "Win held for review": lambda row: row.held,
        "Corrections": lambda row: " | ".join(corrections[row.player]),
    }
    wanted = {
        "Team": view.teams,
        "Handicap (% of time counted)": view.handicaps,
        "Rounds survived": view.format == "knockout",
        "Knocked out": view.format == "knockout",
        "Rounds won": view.format != "relaxed",
        "Total time": view.format != "relaxed",
        "Corrections": view.corrections,
    }
    return {heading: cell for heading, cell in columns.items() if wanted.get(heading, True)}
