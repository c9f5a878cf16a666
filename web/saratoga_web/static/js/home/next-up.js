// The top of a member's home page: the club that needs them soonest, and the names of the rest.
import { eventTime, todaysStep } from "../club/words.js";
import { h, update } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { t, tc } from "../lib/words.js";
import { identity } from "../net/identity.js";
import { link, linkButton } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";

const OTHERS_NAMED = 2;

/** How many clubs this device last saw its player in, or null if it has not asked. */
export function clubsLastSeen() {
  const [seen, player] = [device.get("clubs"), identity()];
  if (!player) return 0;
  return seen?.player === player.id ? Number(seen.count) : null;
}

/** @param {number} count */
export function rememberClubs(count) {
  const player = identity();
  device.set("clubs", player && { player: player.id, count });
}

/** Its height depends only on the number of clubs, so that nothing moves when they arrive. */
export function nextUp() {
  const element = h("section", { class: "next-up", "aria-label": t("Next in your clubs") });
  /** @param {number} count @param {Child} card @param {Child} [rest] */
  const show = (count, card, rest) =>
    update(
      element,
      count > 0 && h("div", "next-up-card", card),
      count > 1 && h("p", "next-up-rest", rest),
    );
  /** @param {OwnClub[] | null} clubs null if they could not be read */
  const draw = (clubs) => {
    if (!clubs)
      return show(clubsLastSeen() ?? 0, h("p", "muted", t("Your clubs cannot be reached.")));
    const [first, ...others] = [...clubs].sort(byUrgency);
    const named = others.slice(0, others.length > OTHERS_NAMED ? 1 : OTHERS_NAMED);
    show(clubs.length, first && card(first), [
      named.map(({ id, name }) => link(verbatim(name), `/c/${id}`)),
      named.length < others.length &&
        link(
          t("{count, plural, one {All # club} other {All # clubs}}", { count: clubs.length }),
          "#your-clubs",
        ),
    ]);
  };
  show(clubsLastSeen() ?? 0, null);
  return { element, draw };
}

/** An evening that is on, then the soonest, then one with no time, then a club with a notice.
 * @param {OwnClub} a @param {OwnClub} b */
function byUrgency(a, b) {
  /** @param {OwnClub} club */
  const due = ({ next_event: event, notice }) => {
    const never = Number.MAX_SAFE_INTEGER;
    if (!event) return notice ? never - 1 : never;
    return event.state === "running" ? 0 : (event.starts_at ?? never - 2);
  };
  return due(a) - due(b);
}

/** @param {OwnClub} club */
function card(club) {
  const { id, name, notice, next_event: event } = club;
  const step = todaysStep(club);
  const [what, when, control] = event
    ? [
        verbatim(event.name),
        eventTime({ ...event, total: 0 }),
        linkButton(tc("verb", "Open"), `/t/${event.id}`, "primary"),
      ]
    : [t("Daily deal"), t("No evening is planned"), linkButton(step.brief, step.href, "primary")];
  return [
    h(
      "a",
      { class: "next-up-club", href: `/c/${id}` },
      h("strong", "", verbatim(name)),
      notice
        ? h("span", { dir: "auto", translate: "no" }, notice)
        : h("span", "muted", t("See the club’s tables and members")),
    ),
    h("div", "split", h("p", "grow", h("strong", "", what), h("span", "detail", when)), control),
  ];
}
