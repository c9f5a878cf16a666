"""/api/openapi.json is valid, complete, and true of what the server answers."""

import pytest
from aiohttp import web
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from saratoga._platform.http.routing import Router
from tests.support.clubs import Club
from tests.support.people import GAME


@pytest.fixture
async def document(ada):
    return await ada.get("/api/openapi.json")


def operations(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


async def test_it_is_valid_and_lists_every_route_for_programs(site, document):
    OpenAPIV31SpecValidator(document).validate()
    served = {(route.method, route.resource.canonical) for route in site.server.app.router.routes()}
    own = ("/api/", "/ws/", "/healthz", "/metrics")
    wanted = {
        (method, path) for method, path in served if method != "HEAD" and path.startswith(own)
    }
    assert {(method, path) for method, path, _ in operations(document)} == wanted


async def test_it_says_what_a_route_reads_and_answers(document):
    create = document["paths"]["/api/races"]["post"]
    assert create["security"] == [{"token": []}]
    assert create["requestBody"]["content"]["application/json"]["schema"]["$ref"].endswith(
        "NewRace"
    )
    assert set(create["responses"]) == {"201", "default"}
    table = document["paths"]["/api/tournaments/{id}"]["get"]
    assert table["security"] == [{}, {"token": []}]
    names = [each["name"] for each in table["parameters"]]
    assert names == ["id", "offset", "limit", "format", "teams"]
    assert set(table["responses"]["200"]["content"]) == {"application/json", "text/csv"}
    assert "202" in document["paths"]["/api/races/{id}/solution"]["get"]["responses"]
    assert "security" not in document["paths"]["/api/site"]["get"]


async def test_whatever_gives_a_home_gives_the_goal_beside_it_or_around_it(document):
    schemas = document["components"]["schemas"]

    def homes(part, *, goal_known):
        """For each `home` in this part of the document, whether a goal comes with it."""
        if isinstance(part, dict):
            if "$ref" in part:
                part = schemas[part["$ref"].rpartition("/")[2]]
            goal_known = goal_known or "goal" in part.get("properties", ())
            if "home" in part.get("properties", ()):
                yield part["title"], goal_known
            part = list(part.values())
        for each in part if isinstance(part, list) else ():
            yield from homes(each, goal_known=goal_known)

    messages = [schema for schema in schemas.values() if "anyOf" in schema]
    found = set(homes([document["paths"], messages], goal_known=False))
    giving = {name for name, schema in schemas.items() if "home" in schema.get("properties", ())}
    assert found == {(name, True) for name in giving}


async def test_every_answer_fits_it(site, http, document, ada, ben):
    club = await Club.of(ada, ben)
    played = await site.win(await site.pair(ada, ben), ada, ben)
    await site.win(await ada.ranked("daily"), ada)
    await ada.post(f"/api/races/{played['id']}/rematch")
    start = site.clock.instant("2030-06-16T12:00:00")
    night = {"name": "Night", "games": [GAME], "starts_at": start}
    await ada.post(f"{club.path}/weekly", night)
    tournament = await ada.post("/api/tournaments", night | {"public": True})
    await ada.request("POST", f"/api/tournaments/{tournament}/join")
    await site.features.players.store.set_trait(ada.id, "moderator", on=True)
    await ben.post("/api/reports", {"reason": "other", "race": played["id"]})
    await ada.post("/api/me/recovery-code")
    ids = {"clubs": club.id, "tournaments": tournament, "players": ada.id}
    ids["challenges"] = await ben.post("/api/challenges", {"player": ada.id, "game": GAME})
    parts = {
        "player": ada.id,
        "game": GAME,
        "day": "today",
        "month": "2030-06",
        "period": "2030-06",
    }
    term = {"name": "Summer", "first_day": "2030-06-01", "last_day": "2030-08-31"}
    parts["league"] = await ada.post(f"{club.path}/leagues", term)
    parts |= {"tournament": tournament, "weekly": "none", "round": 1}

    async def ask(method, path, operation, headers):
        owner = ids.get(path.split("/")[2] if "{id}" in path else "", played["id"])
        url, query = path.format(id=owner, **parts), {"invite": club.invite}
        reply = await http.request(method, url, params=query, headers=headers, json={})
        responses = operation["responses"]
        content = responses[str(reply.status) if reply.ok else "default"]["content"]
        if schema := content[reply.content_type].get("schema"):
            whole = schema | {"components": document["components"]}
            Draft202012Validator(whole).validate(await reply.json())
        return reply.status

    for method, path, operation in operations(document):
        if path.startswith("/ws/"):
            continue
        needs_token = operation.get("security") == [{"token": []}]
        named = {"Host": "localhost"} if "/sign-in" in path else {}  # Passkeys need a host name.
        status = await ask(method, path, operation, {"Saratoga-Page": "1"} | named)
        assert (status in (401, 403)) == needs_token, (method, path)
        if method == "GET":
            status = await ask(method, path, operation, {"Authorization": f"Bearer {ada.token}"})
            assert status < 300, path


def test_a_route_whose_service_was_not_set_up_fails_at_the_start():
    async def handler(request: web.Request, club: Club): ...

    with pytest.raises(TypeError, match="Club"):
        Router().bind(handler)
