"""What waits for a moderator: held results, flags and reports. `Item` is the stored format."""

from typing import Literal

from msgspec import Struct

from saratoga._moderation.rules.acts import Act
from saratoga._platform.days import DAY_MS
from saratoga._platform.ids import derived_id
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Finding, Seat

Kind = Literal["held", "flag", "report"]
Reason = Literal["cheating", "name", "spam", "other"]

MAX_REPORTERS = 20  # Of one item. Any more are thanked, and not stored.
KEPT_MS = 30 * DAY_MS  # Of a flag, and of a report after its latest reporter.
# For where the server's retention is not known. An item whose race has gone goes when next read.
RACE_KEPT_AT_MOST_MS = 3650 * DAY_MS
_MAX_NAMES = 4

# The most pressing first: appeals, held results, reports by several, reports by one, and flags.
RANKS: dict[Kind, range] = {"held": range(2), "report": range(2, 4), "flag": range(4, 5)}


class Target(Struct, omit_defaults=True):
    """Its subject is the first of these that is given. The others say where it was seen."""

    player: str | None = None
    race: str | None = None
    tournament: str | None = None
    club: str | None = None

    @property
    def ids(self) -> tuple[str | None, str | None, str | None, str | None]:
        return self.player, self.race, self.tournament, self.club

    @property
    def subject(self) -> str:
        return next(filter(None, self.ids), "")


class Report(Struct, omit_defaults=True):
    at: int
    reasons: list[Reason]
    text: str = ""


class Item(Target, kw_only=True):
    id: str
    kind: Kind
    at: int
    expires_at: int | None = None  # A held daily result waits for as long as it takes.
    rated: bool = False
    appealed: bool = False
    parked: bool = False  # Out of the queue while its player is banned.
    findings: tuple[Finding, ...] = ()  # A copy, since a daily result outlives its race.
    reports: dict[str, Report] = {}  # By reporter.
    names: dict[str, list[str]] = {}  # By id: the names that were there when it was reported.

    @property
    def rank(self) -> int:
        pressing = self.appealed or len(self.reports) > 1
        return RANKS[self.kind][0 if pressing else -1]

    @property
    def reasons(self) -> list[str]:
        given = [reason for report in self.reports.values() for reason in report.reasons]
        return list(dict.fromkeys([*(finding.reason for finding in self.findings), *given]))

    @property
    def mentions(self) -> set[str]:
        """The ids by which a ruling, a ban or a deletion must find it."""
        return {self.subject, *filter(None, [self.race]), *self.reports, *self.names}


def awaits_a_ruling(seat: Seat) -> bool:
    return (seat.held or bool(seat.findings)) and not seat.rulings


def result_item(race: Race, seat: Seat, at: int, race_kept_ms: int) -> Item:
    """A result has one id, whether it is held or flagged."""
    lasting = seat.held and policy_of(race).on_leaderboard
    return Item(
        *(seat.id, race.id, race.tournament, race.club),
        id=derived_id("result", race.id, seat.id),
        kind="held" if seat.held else "flag",
        at=at,
        expires_at=None if lasting else at + (race_kept_ms + DAY_MS if seat.held else KEPT_MS),
        rated=policy_of(race).rated,
        appealed=seat.appealed,
        # Earlier releases held results only for their speed, and stored no finding.
        findings=seat.findings or (Finding("speed"),),
    )


def with_later_news(item: Item | None, news: Item) -> Item:
    """It keeps its place in line. News can come late, and must then take nothing back."""
    if item is not None:
        if item.kind == "held" and news.kind == "flag":
            return item
        news.at, news.parked = item.at, item.parked
        news.appealed |= item.appealed
        news.findings = max(news.findings, item.findings, key=len)
    return news


def report_id(target: Target, reason: Reason) -> str:
    """One for each subject, wherever it was seen, and one for cheating in each race."""
    return derived_id(
        "report", target.subject, (reason == "cheating" and target.player and target.race) or ""
    )


def with_report(
    item: Item | None, target: Target, names: dict[str, str], reporter: str, report: Report
) -> Item:
    id_ = report_id(target, report.reasons[0])
    item = item or Item(*target.ids, id=id_, kind="report", at=report.at)
    # It says where the subject was seen only while all its reporters agree.
    agreed = (old if old == new else None for old, new in zip(item.ids, target.ids, strict=True))
    item.player, item.race, item.tournament, item.club = agreed
    for id_, name in names.items():
        item.names[id_] = list(dict.fromkeys([*item.names.get(id_, []), name]))[:_MAX_NAMES]
    if earlier := item.reports.get(reporter):
        earlier.reasons = list(dict.fromkeys(earlier.reasons + report.reasons))
        earlier.text = report.text or earlier.text
    elif len(item.reports) < MAX_REPORTERS:
        item.reports[reporter] = report
        item.at, item.expires_at = report.at, report.at + KEPT_MS
    return item


def after_act(item: Item, act: Act) -> Item | None:
    """What is left for a moderator to do. A new name, say, answers no report of cheating."""
    if act.action in ("reinstate", "strike"):
        if item.race == act.target and (item.player or act.player) == (act.player or item.player):
            return _without_reason(item, "cheating")
    elif item.subject == act.target:
        if act.action in ("rename", "rename-tournament", "rename-club") and item.reports:
            return _without_reason(item, "name")
        if act.action in ("ban", "cancel-tournament", "delete-club") and not item.parked:
            return None
    return item


def _without_reason(item: Item, answered: Reason) -> Item | None:
    for report in item.reports.values():
        report.reasons = [reason for reason in report.reasons if reason != answered]
    item.reports = {by: report for by, report in item.reports.items() if report.reasons}
    return item if item.reports else None


def after_account_change(item: Item, player_id: str, *, exists: bool, banned: bool) -> Item | None:
    """A ban or a deletion withdraws the player's reports, and closes what is about them."""
    if item.kind == "held" and exists:
        item.parked = banned
    elif banned or not exists:
        item.reports.pop(player_id, None)
        item.names.pop(player_id, None)
        if item.kind == "report" and not item.reports:
            return None
        if item.player == player_id:
            return None if banned else _after_deletion(item)
    return item


def _after_deletion(item: Item) -> Item | None:
    """A cheat can delete their account. A ban must still be able to repay their opponents.

    A held result in a club may have been handed to another player, who still awaits the ruling.
    """
    item.reports = {
        reporter: Report(report.at, ["cheating"])
        for reporter, report in item.reports.items()
        if "cheating" in report.reasons
    }
    return item if item.rated or item.reports or (item.kind == "held" and item.club) else None
