"""Reads the queue for a moderator, with each item's evidence."""

from dataclasses import dataclass

from saratoga._moderation import wire
from saratoga._moderation.evidence import EvidenceReader, finding_views
from saratoga._moderation.rules.queue import Item, Kind
from saratoga._moderation.store.queue import QueueStore
from saratoga._platform.tasks import run_all


@dataclass
class QueueReader:
    _store: QueueStore
    _evidence: EvidenceReader

    async def page(self, kind: Kind | None, offset: int, limit: int, viewer: str) -> wire.QueuePage:
        """It removes what has been settled some other way, or has ceased to exist."""
        views: list[wire.QueueItem] = []
        while items := await self._store.page(kind, offset + len(views), limit - len(views)):
            found = await run_all(self._view(item, viewer) for item in items)
            views += filter(None, found)
            if all(found):
                break
        totals = await self._store.counts()
        return wire.QueuePage(views, {str(kind): total for kind, total in totals.items()})

    async def _view(self, item: Item, viewer: str) -> wire.QueueItem | None:
        evidence = await self._evidence.of_item(item, viewer)
        if not _is_open(item, evidence):
            await self._store.remove(item.id)
            return None
        if item.findings:
            [result] = evidence.races[0].results
            result.findings = result.findings or finding_views(item.findings)
        reporters = await self._evidence.accounts([] if evidence.yours else list(item.reports))
        reports = [
            wire.ReportView(by, report.at, report.reasons, report.text)
            for by, report in zip(reporters, item.reports.values(), strict=False)
        ]
        return wire.QueueItem(
            *(item.id, item.kind, *item.ids),
            reasons=item.reasons,
            at=item.at,
            appealed=item.appealed,
            reporters=len(item.reports),
            reports=reports,
            reported_names=item.names,
            evidence=evidence,
        )


def _is_open(item: Item, evidence: wire.Evidence) -> bool:
    if item.kind == "report":
        # A lobby soon expires, but the players who were in it do not.
        named = evidence.tournament if item.tournament else evidence.club
        return bool(item.player or item.race or named)
    expected = "held" if item.kind == "held" else "counts"
    return any(result.ruling == expected for race in evidence.races for result in race.results)
