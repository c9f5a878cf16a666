import { markLearned } from "../guide/learned.js";
import { Lesson } from "../guide/lesson.js";
import { h, setText, update } from "../lib/dom.js";
import { t, tc } from "../lib/words.js";
import { rulesOf } from "../rules/games.js";
import { tableFrame, tool } from "../table/frame.js";
import { PlayArea } from "../table/play-area.js";
import { openSheet, resultSheet } from "../table/sheet.js";
import { actions, linkButton } from "../ui/controls.js";
import { mount } from "../ui/page.js";
import { settings } from "../ui/settings.js";

/** Where `?then=` may lead after the guide. @type {Record<string, string>} */
const ONWARD = { play: t("Play a deal"), match: t("Find a race"), daily: t("Play today’s deal") };

/** A game's guided first deal. @param {string} gameId */
export function showGuide(gameId) {
  const rules = rulesOf(gameId);
  const asked = new URLSearchParams(location.search).get("then") ?? "";
  const then = Object.hasOwn(ONWARD, asked) ? asked : "play";
  const other = then === "play" ? "match" : "play";

  const caption = h("p", "caption");
  const instruction = h("p", { role: "status" });
  const tools = h("div", "tools");
  const sheet = resultSheet(
    h(
      "div",
      "stack centred",
      h("h2", "", t("That’s all you need")),
      h("p", "", rules.guide.lesson.parting),
      actions(
        linkButton(ONWARD[then], `/${then}/${gameId}`, "primary"),
        linkButton(ONWARD[other], `/${other}/${gameId}`),
      ),
    ),
  );
  const leave = () => {
    markLearned(rules);
    location.replace(`/${then}/${gameId}`);
  };
  const draw = () => {
    const { done, steps } = lesson;
    const [move, text] = steps[done] ?? [null, t("Well played.")];
    area.draw();
    area.enable(move !== null);
    area.suggest(move);
    setText(
      caption,
      move
        ? t("Step {step} of {steps}", { step: done + 1, steps: steps.length })
        : tc("a lesson is finished", "Done"),
    );
    // The steps speak of one tap, which with this setting only picks a card up.
    const twoTaps = settings.tapToPlace && rules.gesture !== "pair" && move && move !== "S";
    const reminder = twoTaps && [h("br"), h("strong", "", t("Tap a card, then where it goes"))];
    update(instruction, text, reminder);
    const back = () => area.controller.play("U");
    update(
      tools,
      tool("undo", t("Undo"), back, { disabled: !done || !move }),
      tool("forward", move ? t("Skip the guide") : ONWARD[then], leave),
    );
    if (move) return;
    markLearned(rules);
    openSheet(sheet);
  };
  const lesson = new Lesson(rules, draw);
  const area = new PlayArea(lesson, { autoplay: false });
  area.element.append(sheet);
  const title = t("Learn {game}", { game: rules.title });
  const notes = h("div", "notes instruction", instruction);
  const frame = tableFrame(title, caption, notes, area.element, tools);
  frame.classList.add("lesson");
  mount("table", title, frame);
  draw();
}
