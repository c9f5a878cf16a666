"""The requests that move a membership, and that merge two."""

from tests.server.tournaments.helpers import Cup


def merge(club, giver, taker, by=None):
    path = f"{club.path}/members/{giver.id}/merge"
    return (by or club.founder).request("POST", path, {"into": taker.id})


async def code_for(club, member, by=None):
    made = await (by or club.founder).request("POST", f"{club.path}/members/{member.id}/code")
    return made["code"]


def preview(club, code, scanner):
    return scanner.request("POST", f"{club.path}/move/preview", {"code": code})


def take(club, code, scanner):
    return scanner.request("POST", f"{club.path}/move", {"code": code})


async def move(club, member, scanner):
    await take(club, await code_for(club, member), scanner)


def evening(site, club, *players, **terms):
    return Cup.of(site, *players, organiser=club.founder, club=club.id, **terms)


async def points(club, month="2030-06"):
    rows = (await club.get(f"/season/{month}"))["standings"]
    return {row["player"]: row["points"] for row in rows}


async def rounds(cup):
    return {row["player"]: row["rounds"] for row in (await cup.get())["standings"]}
