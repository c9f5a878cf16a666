import { t } from "../../lib/words.js";

/** @param {number} draw @returns {Guide["rules"][number]} */
export const stockRule = (draw) => ({
  title:
    draw === 1
      ? t("Turn the stock, one card at a time")
      : t("Turn the stock, three cards at a time"),
  text: t(`The top card of the waste can be played. When the stock runs out, tap its place to
    turn the waste over, as often as you like.`),
  cards: draw === 1 ? [null, "5C"] : ["9S", "JD", "5C"],
});
