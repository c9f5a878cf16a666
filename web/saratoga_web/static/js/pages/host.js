import { h, setText } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { asPlayer, read, site } from "../net/api.js";
import { ApiError, explain } from "../net/http.js";
import { playerName } from "../net/identity.js";
import { termsForm, USUAL } from "../tournament/form.js";
import { checkbox } from "../ui/controls.js";
import { favouriteGame } from "../ui/game-choice.js";
import { verbatim } from "../ui/names.js";
import { showPage } from "../ui/page.js";

const PITCH =
  t(`Up to 1,024 people race the same cards, round after round, on any device. You get one
  link to share and a big screen for the room, and you need not play.`);

/** Creates a tournament, which `?club=ID` makes a club's. */
export async function showHost() {
  const clubId = new URLSearchParams(location.search).get("club");
  const clubRoute = `/api/clubs/${encodeURIComponent(clubId ?? "")}`;
  const [{ spectator_delay_ms: delayMs, time_limits: limits }, club] = await Promise.all([
    site(),
    clubId && read(clubRoute),
  ]);
  const game = club ? club.game : favouriteGame().id;
  const name = club
    ? // Translators: the name that is proposed for a tournament. Keep it short.
      t("{club} cup", { club: club.name })
    : t("{name}’s cup", { name: playerName() });
  /** @type {Terms} */
  const usual = {
    // The marks that keep a value apart on a page have no place in a stored name.
    name: name.replace(/[\u2068\u2069]/g, ""),
    games: [game],
    difficulty: club ? club.difficulty : null,
    format: "points",
    ...USUAL,
    time_limit_s: limits[game].round_s,
    pause_s: 30,
    spectator_delay_s: delayMs / 1000,
    starts_at: null,
    public: false,
    generated_names: false,
    club: club ? club.id : null,
    hints: false,
    handicaps: false,
    teams: null,
    team_choice: true,
    scores_only: Boolean(club),
  };
  let weekly = false;
  const repeat = checkbox(t("Repeat every week"), weekly, (checked) => {
    weekly = checked;
  });
  const form = termsForm(
    { ...usual, club_generated_names: club?.generated_names },
    { limits, underStart: club && repeat },
  );
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", "button primary", t("Create the tournament"));
  const create = async () => {
    const terms = { ...usual, ...form.changes() };
    if (weekly && !terms.starts_at)
      throw new ApiError("bad_message", t("Say when the first starts."));
    const { id } = await asPlayer(
      "POST",
      weekly ? `${clubRoute}/weekly` : "/api/tournaments",
      terms,
    );
    location.replace(weekly ? `/c/${club.id}` : `/t/${id}`);
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send.disabled = true;
    create().catch((error) => {
      send.disabled = false;
      setText(problem, explain(error));
    });
  };
  showPage(
    t("Host a tournament"),
    h(
      "header",
      "page-head narrow",
      h("h1", "", t("Host a tournament")),
      h("p", "", club ? rich("For the members of {club}.", { club: verbatim(club.name) }) : PITCH),
    ),
    h("section", "panel narrow", h("form", { onsubmit }, form.element, problem, send)),
  );
}
