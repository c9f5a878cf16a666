import { h } from "../lib/dom.js";
import { shiftDay, utcDay } from "../lib/format.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { linkButton } from "../ui/controls.js";
import { followNames } from "../ui/names.js";

export const PAGE_SIZE = 50;
const LAST_PAGE = 100_000;

/** What each section of a club's page is drawn from. */
export class ClubPage {
  query = new URLSearchParams(location.search);
  #number = Math.min(Math.max(1, Math.floor(Number(this.query.get("page"))) || 1), LAST_PAGE);
  #readAt = Date.now();
  offset = (this.#number - 1) * PAGE_SIZE;
  range = `offset=${this.offset}&limit=${PAGE_SIZE}`;

  /** @param {Club} club @param {() => Promise<void>} redraw */
  constructor(club, redraw) {
    this.club = club;
    this.redraw = () => {
      followNames(this.club.generated_names, this.club.members);
      return redraw();
    };
  }

  /** By the server's clock. */
  now() {
    return this.club.now + Date.now() - this.#readAt;
  }

  /** The club's date at an instant, give or take daylight saving. @param {number} instant */
  dayOf(instant) {
    const { day, next_deal_at } = this.club.today;
    return utcDay(Date.parse(shiftDay(day, 1)) + instant - next_deal_at);
  }

  /** @param {string} league its id */
  leagueUrl(league) {
    return `/c/${this.club.id}/leagues?league=${league}`;
  }

  /** Only organisers are told the invite. */
  get organiser() {
    return this.club.invite !== null;
  }

  /** @param {string} rest of the path, after the club's own */
  read(rest) {
    return read(`/api/clubs/${this.club.id}${rest}`);
  }

  /** Reads the club again too. */
  refresh = async () => {
    this.club = await this.read("");
    this.#readAt = Date.now();
    await this.redraw();
  };

  /** @param {number} total rows */
  paging(total) {
    const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
    const at = this.#number;
    /** @param {string} label @param {number} page */
    const to = (label, page) => {
      const query = new URLSearchParams(this.query);
      query.set("page", String(page));
      return linkButton(label, `?${query}`, "small");
    };
    return (
      (pages > 1 || at > 1) &&
      h(
        "nav",
        { class: "split", "aria-label": t("Pages") },
        h(
          "span",
          "muted grow",
          at > pages
            ? t("The list ends before this page.")
            : t("Page {page} of {pages}", { page: at, pages }),
        ),
        at > 1 && to(t("Previous"), Math.min(at - 1, pages)),
        at < pages && to(t("Next"), at + 1),
      )
    );
  }
}
