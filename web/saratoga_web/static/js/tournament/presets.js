// The kinds of evening that the host's form offers first.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @typedef {Pick<Terms, "format" | "handicaps" | "hints"> & {inTeams: boolean}} Kind */
/** @typedef {{title: string, text: string, kind: Kind, unhurried?: boolean}} Preset */

/** @type {Kind} */
const RACE = { format: "points", handicaps: false, hints: false, inTeams: false };

/** @type {Record<string, Preset>} */
const PRESETS = {
  race: { title: t("A race"), text: t("The fastest player wins."), kind: RACE },
  relaxed: {
    title: t("A relaxed evening"),
    text: t("No hurry, and hints allowed."),
    kind: { ...RACE, format: "relaxed", hints: true },
    unhurried: true,
  },
  handicaps: {
    title: t("A handicap evening"),
    text: t("Slower members can win too."),
    kind: { ...RACE, handicaps: true },
    unhurried: true,
  },
  teams: {
    title: t("Teams"),
    text: t("Everyone scores for a team."),
    kind: { ...RACE, inTeams: true },
  },
  knockout: {
    title: t("A knockout"),
    text: t("Half go out after each round."),
    kind: { ...RACE, format: "knockout" },
  },
};

/** The preset that is nearest to some settings. @param {Terms} terms */
function nearest({ format, teams, handicaps }) {
  if (teams) return "teams";
  if (format !== "points") return format;
  return handicaps ? "handicaps" : "race";
}

/** @param {boolean} inClub @param {(preset: Preset) => void} onChange */
export function presetChoice(inClub, onChange) {
  const offered = Object.entries(PRESETS).filter(([, { kind }]) => inClub || !kind.handicaps);
  const choices = offered.map(([value, preset]) =>
    h(
      "label",
      "",
      h("input", { type: "radio", name: "preset", value, onchange: () => onChange(preset) }),
      h("span", "", h("strong", "", preset.title), " ", h("span", "detail", preset.text)),
    ),
  );
  const element = h("fieldset", "presets", h("legend", "unseen", t("Kind of tournament")), choices);
  /** @param {Terms} terms */
  const show = (terms) => {
    for (const radio of element.querySelectorAll("input")) {
      radio.checked = radio.value === nearest(terms);
    }
  };
  return { element, show };
}
