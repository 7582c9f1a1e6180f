// Steps that say what they will do first.

import { h } from "../dom.js";
import { clockwise } from "../game/dealing.js";
import { project } from "../game/project.js";
import { SIDES } from "../scorer/state.js";
import { button, dialog, name, points, primary, teamName } from "../screens/parts.js";

function ask(table, title, detail, ...buttons) {
  return dialog(title, h("p", detail), [button("Cancel", () => table.close()), buttons]);
}

function scoreAfter(game, operation) {
  const { state } = project(game, [{ ...operation, game: game.id }]);
  return [teamName(game, "a"), ` ${points(state.a.score)}, `, teamName(game, "b"), ` ${points(state.b.score)}.`];
}

export function misdeal(table) {
  const [from, to] = clockwise(table.game, table.draft.number);
  const detail = ["The deal passes from ", name(from.name, from.side), " to ", name(to.name, to.side), "."];
  return ask(
    table,
    "A misdeal?",
    detail,
    primary("Pass the deal", () => table.passDeal()),
  );
}

export function undo(table, { step }) {
  const detail = [
    "Its bids and books come off the sheet, leaving ",
    scoreAfter(table.game, { kind: "undo", hand: step.hand }),
  ];
  return ask(
    table,
    `Undo hand ${step.hand}?`,
    detail,
    primary("Undo the hand", () => table.undo(step)),
  );
}

export function swap(table) {
  const detail = [
    "If every hand was entered for the wrong team, this makes it ",
    scoreAfter(table.game, { kind: "swap" }),
  ];
  return ask(
    table,
    "Swap sides?",
    detail,
    primary("Swap every hand", () => table.swapSides()),
  );
}

export function dispute(table) {
  const by = (side) => primary(name(table.game.teams[side].name), () => table.answerResult("dispute", side));
  return ask(table, "Which team disputes the result?", "The game then waits for a judge’s ruling.", SIDES.map(by));
}

export function callJudge(table) {
  const offline = !table.sync.inTouch && "This device cannot reach the desk just now, so raise a hand as well.";
  if (table.game.judge_called) {
    const detail = offline || "The desk has your call. Leave the cards where they are.";
    return dialog(
      "A judge has been called",
      h("p", detail),
      primary("OK", () => table.close()),
    );
  }
  const detail = offline || "Your table goes to the top of the desk’s list. Leave the cards where they are.";
  return ask(
    table,
    "Call a judge?",
    detail,
    primary("Call the judge", () => table.send({ kind: "judge" })),
  );
}
