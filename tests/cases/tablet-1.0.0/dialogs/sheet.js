// The score sheet: every entry with its explanation, and what the table may still change.

import { h } from "../dom.js";
import { fixableHand, isOpenToTable, lastHand } from "../game/choices.js";
import { SIDES, startState } from "../scorer/state.js";
import { button, dialog, explanation, name, points, primary, signed, teamName } from "../screens/parts.js";
import { swap, undo } from "./asks.js";

export function sheet(table) {
  const { game, view } = table;
  const step = fixableHand(game, view.event);
  const maySwap = lastHand(game) && isOpenToTable(game, view.event);
  const head = h(
    "tr",
    h("th", { scope: "col" }, "Hand"),
    SIDES.map((side) => h("th", { scope: "col" }, teamName(game, side))),
  );
  // The newest hand is the one that people ask about, so it comes first.
  const rows = [carriedIn(game), ...game.steps.map((each) => row(game, each))].filter(Boolean).reverse();
  const body = rows.length
    ? [h("table.sheet", h("thead", head), h("tbody", rows)), !view.event.casual && h("p.hint", note(step))]
    : h("p.placeholder", "No hands yet.");
  return dialog(
    "Score sheet",
    body,
    [
      step && button(`Fix hand ${step.hand}`, () => table.fix(step)),
      step && button(`Undo hand ${step.hand}…`, () => table.open(undo, { step, aboutSheet: true })),
      maySwap && button("Swap sides…", () => table.open(swap, { aboutSheet: true })),
      primary("Close", () => table.close()),
    ],
    "tall",
  );
}

function note(fixable) {
  return fixable ? "The table can change its last hand. Anything older needs a judge." : "A change now needs a judge.";
}

function carriedIn(game) {
  if (!Object.keys(game.start).length) return null;
  const state = startState(game.start);
  const cell = (side) => h("td", h("p.figures.num", h("span", "From paper"), h("strong", points(state[side].score))));
  return h("tr", h("th", { scope: "row" }, state.hands > 1 ? `1–${state.hands}` : state.hands), SIDES.map(cell));
}

function row(game, step) {
  const { entry, scored, state } = step;
  const number = h("th", { scope: "row" }, entry.kind === "hand" ? step.hand : h("span.sr-only", `After ${step.hand}`));
  if (!scored)
    return h("tr", number, h("td.ruling", { colspan: 2 }, inWords(game, step), !step.counts && " It does not count."));
  const cell = (side) =>
    h(
      "td",
      h("p.figures.num", h("span", signed(scored[side].points)), " ", h("strong", points(state[side].score))),
      h("p", explanation(scored[side])),
    );
  return h("tr", number, SIDES.map(cell));
}

function inWords(game, { entry, state }) {
  const team = (side) => name(game.teams[side].name);
  switch (entry.kind) {
    case "penalty":
      return [
        "The judge took ",
        entry.points,
        " from ",
        team(entry.side),
        `, leaving ${points(state[entry.side].score)}.`,
      ];
    case "forfeit":
      return entry.side === "both" ? "Both teams forfeited." : [team(entry.side), " forfeited."];
    case "result":
      return ["The desk gave the game to ", team(entry.winner), "."];
    case "time":
      return "Time was called.";
    default:
      return `Books ${entry.a.books} to ${entry.b.books}, played after the game had ended.`;
  }
}
