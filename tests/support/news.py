"""What a client makes of the messages on a race's socket."""


def patched(messages):
    """The race that a socket's messages add up to, put together as the page does it."""
    race, counts = None, {}
    for message in messages:
        if message["type"] == "race":
            race = message["race"]
        elif message["type"] == "patch":
            players = {player["id"]: player for player in race["players"]}
            for player_id, changes in message["players"].items():
                players[player_id] = players.get(player_id, {}) | changes
            race = race | message["race"] | {"players": list(players.values())}
        elif message["type"] in ("progress", "board"):
            home = _home(message["board"]) if "board" in message else message["home"]
            count = {"move_count": message["seq"], "home": home, "percent": message["percent"]}
            counts[message["player"]] = count

    def with_counts(player):
        count = counts.get(player["id"], player)
        return player | count if count["move_count"] >= player["move_count"] else player

    return race and race | {"players": list(map(with_counts, race["players"]))}


def _home(board):
    if "slots" in board:
        return board["slots"].count(None)
    if "completed" in board:
        return 13 * len(board["completed"])
    rank = "A23456789TJQK".index
    return sum(
        (rank(top[0]) - rank(board["base"][0])) % 13 + 1 for top in board["foundations"] if top
    )
