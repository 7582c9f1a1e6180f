// The two teams' cards, and the row of buttons under every screen of a game.

import { callJudge } from "../dialogs/asks.js";
import { sheet } from "../dialogs/sheet.js";
import { h } from "../dom.js";
import { isOpenToTable, oneSetFromLosing, range } from "../game/choices.js";
import { playersOf } from "../game/dealing.js";
import { count } from "../scorer/hand.js";
import { SIDES } from "../scorer/state.js";
import { bidInWords, button, name, points, signed, teamName } from "./parts.js";

const MOST_BAG_DOTS = 10;

export function scores(table) {
  return h(
    "div.pair.scores",
    SIDES.map((side) => card(table, side)),
  );
}

function card({ game, draft }, side) {
  const { rules } = game;
  const { state } = draft;
  const tally = state[side];
  const [one, two] = playersOf(game, side);
  const atRisk = !state.ended_by && oneSetFromLosing(rules, state, side);
  return h(
    `div.team.of-${side}`,
    { class: atRisk && "at-risk" },
    h("p.team-name", teamName(game, side)),
    h("p.players", name(one.name), " · ", name(two.name)),
    h("p.score.num", { "data-score": side }, points(tally.score)),
    h(
      "p.tally",
      bagDots(rules.bag_limit, tally.bags),
      h("span", count(tally.bags, "bag")),
      h("span.sets", tally.sets ? count(tally.sets, "set") : "no sets"),
    ),
    atRisk && h("strong.risk", tally.sets ? "One more set loses" : "A set loses"),
    h("p.called", state.ended_by ? null : bidInWords(draft.plays[side]) || lastChange(game, draft, side)),
  );
}

function bagDots(limit, bags) {
  if (limit === null || limit > MOST_BAG_DOTS) return null;
  const dots = range(1, limit).map((number) => h("i", { class: number <= bags && "full" }));
  return h("span.bags", { role: "img", "aria-label": `Penalty at ${limit} bags` }, dots);
}

function lastChange(game, draft, side) {
  const step = !draft.fixing && game.steps[game.steps.length - 1];
  const change = step && step.state[side].score - step.before[side].score;
  return change ? h("span.change", signed(change), step.entry.kind === "penalty" && " penalty") : null;
}

export function actions(table, extras, main) {
  const { game, view, draft } = table;
  if (draft.fixing) return h("div.actions", extras, main);
  const judge = game.judge_called ? "Judge called" : "Call a judge";
  const hasJudge = !view.event.casual && !view.released && !(game.state.ended_by && isOpenToTable(game, view.event));
  return h(
    "div.actions",
    button("Score sheet", () => table.open(sheet)),
    extras,
    hasJudge && button(judge, () => table.open(callJudge), { class: game.judge_called && "called-judge" }),
    main,
  );
}

/** A question, with who deals beside it. */
export function prompt(title, aside) {
  return h("div.prompt", title, h("p", aside));
}
