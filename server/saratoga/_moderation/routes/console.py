"""The routes of the moderators' console."""

from collections.abc import Awaitable, Callable
from typing import Annotated, cast

from saratoga._moderation import wire
from saratoga._moderation.evidence import EvidenceReader
from saratoga._moderation.guard import Moderator
from saratoga._moderation.pasted import searchable
from saratoga._moderation.queue import QueueReader
from saratoga._moderation.replays import EvidenceReplays
from saratoga._moderation.rules.acts import Act, Action, Words
from saratoga._moderation.rules.queue import Kind, Target
from saratoga._moderation.search import Search
from saratoga._moderation.service import Moderation
from saratoga._platform.errors import NotFound
from saratoga._platform.http.parameters import Address, Page, PathId, Text
from saratoga._platform.http.routing import Body, Query, Routes
from saratoga._platform.limits import Limits, Rate
from saratoga._races.service import Races

routes = Routes()
SEARCHES = Rate(100, 5, "searches")

_Handler = Callable[..., Awaitable[None]]
_Kind = Annotated[str, Query("held|flag|report", "held, flag or report", str)]
_Cursor = Annotated[str, Query("[0-9]{1,4}-[0-9]{1,19}", "the one in the last answer", str)]


@routes("GET /api/admin/queue")
async def list_queue(
    by: Moderator, queue: QueueReader, page: Page, kind: _Kind = ""
) -> wire.QueuePage:
    return await queue.page(cast(Kind, kind) or None, *page, by)


@routes("GET /api/admin/log")
async def list_log(by: Moderator, moderation: Moderation, page: Page) -> wire.LogPage:
    return await moderation.log(*page)


@routes("GET /api/admin/search")
async def search(
    by: Moderator, finder: Search, limits: Limits, text: Text = "", cursor: _Cursor = "0-0"
) -> wire.SearchPage:
    limits.spend(SEARCHES, by)
    node, at = map(int, cursor.split("-"))
    return await finder.find(text, (node, at) if searchable(text) else None)


@routes("GET /api/admin/evidence/{id}")
async def get_evidence(
    by: Moderator, finder: Search, evidence: EvidenceReader, id_: PathId
) -> wire.Evidence:
    if (match := await finder.by_id(id_)) is None:
        raise NotFound("No player, race, tournament or club has that id. It may have been deleted.")
    return await evidence.of(Target(**{str(match.kind): id_}), by)


@routes("GET /api/admin/races/{id}/replay")
async def get_evidence_replay(
    by: Moderator,
    races: Races,
    replays: EvidenceReplays,
    limits: Limits,
    address: Address,
    race_id: PathId,
) -> wire.EvidenceReplay:
    race = await races.get(race_id)
    limits.spend_on_history(address, race.move_count)
    return await replays.of(race, by)


def _bare(action: Action) -> _Handler:
    async def perform(by: Moderator, moderation: Moderation, id_: PathId) -> None:
        await moderation.perform(Act(by, action, id_))

    return perform


def _with_reason(action: Action) -> _Handler:
    async def perform(
        by: Moderator, moderation: Moderation, id_: PathId, wish: Body[wire.Grounds]
    ) -> None:
        await moderation.perform(Act(by, action, id_, Words(wish.reason)))

    return perform


def _with_name(action: Action) -> _Handler:
    async def perform(
        by: Moderator, moderation: Moderation, id_: PathId, wish: Body[wire.ImposedName]
    ) -> None:
        await moderation.perform(Act(by, action, id_, Words(wish.reason, new_name=wish.name)))

    return perform


def _ruling(action: Action) -> _Handler:
    async def perform(
        by: Moderator, moderation: Moderation, id_: PathId, wish: Body[wire.NewRuling]
    ) -> None:
        player = wish.player and wish.player.lower()
        await moderation.perform(Act(by, action, id_, Words(wish.reason), player, wish.seen))

    return perform


_ACTS: dict[Action, tuple[str, Callable[[Action], _Handler]]] = {
    "dismiss": ("DELETE /api/admin/queue/{id}", _bare),
    "reinstate": ("POST /api/admin/races/{id}/reinstate", _ruling),
    "strike": ("POST /api/admin/races/{id}/strike", _ruling),
    "waive": ("POST /api/admin/races/{id}/waive", _bare),
    "rename": ("POST /api/admin/players/{id}/rename", _with_name),
    "allow-rename": ("POST /api/admin/players/{id}/allow-rename", _bare),
    "ban": ("POST /api/admin/players/{id}/ban", _with_reason),
    "unban": ("POST /api/admin/players/{id}/unban", _with_reason),
    "rename-tournament": ("POST /api/admin/tournaments/{id}/rename", _with_name),
    "cancel-tournament": ("POST /api/admin/tournaments/{id}/cancel", _with_reason),
    "rename-club": ("POST /api/admin/clubs/{id}/rename", _with_name),
    "delete-club": ("POST /api/admin/clubs/{id}/delete", _with_reason),
}
for _action, (_line, _handler_of) in _ACTS.items():
    _handler = routes(_line)(_handler_of(_action))
    _handler.__name__ = f"admin_{_action.replace('-', '_')}"  # It names the operation in OpenAPI.
