// The result: each team confirms or disputes it, and sees where it goes next.

import { dispute } from "../dialogs/asks.js";
import { savedState } from "../dialogs/connection.js";
import { h } from "../dom.js";
import { fixableHand, isOpenToTable, isSettled } from "../game/choices.js";
import { countHands } from "../outbox/outbox.js";
import { count } from "../scorer/hand.js";
import { SIDES, other } from "../scorer/state.js";
import { button, heading, minutesAndSeconds, name, primary, teamName } from "./parts.js";
import { actions, scores } from "./scores.js";

export function result(table) {
  const { game, view } = table;
  const { winner } = game.state;
  const asking = !view.event.casual && game.status !== "pending" && !isSettled(game, view.event);
  const title = winner ? [teamName(game, winner), " win"] : "Neither team wins";
  return [
    scores(table),
    h(
      "div.centre",
      h("p.trophy", { "aria-hidden": true }, "♠\uFE0E"),
      heading(title),
      h("p", why(game)),
      standing(table, asking),
    ),
    h(
      "div.pair.answers",
      !view.event.casual && SIDES.map((side) => (asking ? answer(table, side) : onward(game, side))),
    ),
    actions(table, secondThoughts(table, asking), wayOn(table)),
  ];
}

function why(game) {
  const { winner, ended_by: ending, hands } = game.state;
  const loser = winner && name(game.teams[other(winner)].name);
  return {
    target: `They reached ${game.rules.target} in ${count(hands, "hand")}.`,
    time: "They were ahead at time.",
    hands: `They were ahead after ${count(hands, "hand")}.`,
    boston: "They took all 13 books.",
    sets: [loser, " are out on sets."],
    floor: [loser, " fell to the floor."],
    forfeit: winner ? [loser, " forfeited."] : "Both teams forfeited.",
    result: "The desk entered the result.",
  }[ending];
}

function standing(table, asking) {
  const { game, outbox, seat } = table;
  const { waiting } = outbox;
  if (savedState(table).tone === "unsent") {
    const hands = countHands(waiting);
    const what = hands ? `${count(hands, "hand")} ${hands === 1 ? "has" : "have"}` : "The result has";
    const advice = seat.phone ? "Do not leave yet. " : "";
    return h("p.flag", { role: "alert" }, h("strong", advice), `${what} not reached the desk. Keep this page open.`);
  }
  if (game.status === "pending") return h("p.flag", "The result is disputed. Stay at the table for a judge.");
  if (!asking) return null;
  const left = game.stands_at && Math.max(game.stands_at - table.clock.now(), 0);
  return h(
    "p.muted",
    "Each team confirms. ",
    left !== null && `Unanswered, it stands in\u00A0${minutesAndSeconds(left)}.`,
  );
}

function answer(table, side) {
  const { game } = table;
  const done = game.confirmed[side];
  const label = [h("small", name(game.teams[side].name)), done ? " ✓ Confirmed" : " Confirm"];
  return button(label, () => table.answerResult("confirm", side), {
    class: `confirm of-${side}`,
    disabled: done,
    "data-confirm-side": side,
  });
}

function onward(game, side) {
  const next = game.onward && game.onward[side];
  return h(`div.outcome.of-${side}`, h("p", teamName(game, side)), h("strong", next ? whereTo(next) : "Wait here"));
}

function whereTo({ text, against }) {
  return [name(text), against && [h("span.against", " against ", name(against))]];
}

/** Where the last game's teams go, for as long as the next game has not begun. */
export function lastTeams({ previous }) {
  const line = (side) => h("p", h("strong", name(previous.teams[side].name)), ": ", whereTo(previous.onward[side]));
  if (!previous || !previous.onward) return h("div.last-teams");
  return h("div.last-teams", h("p.muted", "From the last game here"), SIDES.map(line));
}

function secondThoughts(table, asking) {
  const { game, view } = table;
  const step = fixableHand(game, view.event);
  const hornAnswered = game.steps.length > 0 && game.steps[game.steps.length - 1].entry.kind === "time";
  const mayResume = hornAnswered && isOpenToTable(game, view.event) && !game.dealing.horn;
  return [
    mayResume
      ? button("Back to the horn", () => table.send({ kind: "resume" }))
      : step && button("Fix last hand", () => table.fix(step)),
    asking && button("Dispute…", () => table.open(dispute, { aboutSheet: true })),
  ];
}

function wayOn(table) {
  const { game, view, seat, next, outbox } = table;
  if (view.event.casual) return h("a.button.primary", { href: "/casual/" }, "Another game");
  if (next) return primary("Start the next game", () => outbox.update(seat, { skipped: game.id }));
  if (!view.released || outbox.waiting.length) return null;
  return primary("Enter your next table’s code", () => (table.joining = { code: "" }));
}
