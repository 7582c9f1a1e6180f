// What the tablet asks outside a hand: are you seated, who deals, and the horn's question.

import { h } from "../dom.js";
import { hasNames, playersOf } from "../game/dealing.js";
import { SIDES, leader, other } from "../scorer/state.js";
import { button, heading, name, primary, teamName } from "./parts.js";
import { lastTeams } from "./result.js";
import { actions, prompt, scores } from "./scores.js";

export function seating(table) {
  const { minutes } = table.game.clock;
  return [
    scores(table),
    h("div.centre", heading("Are all four of you seated?"), h("p", `Your ${minutes} minutes start when you say so.`)),
    lastTeams(table),
    actions(
      table,
      null,
      primary("We are seated: start the clock", () => table.send({ kind: "seated" })),
    ),
  ];
}

export function dealer(table) {
  const { game, draft, view } = table;
  const chosen = draft.dealer;
  const pick = (player) => {
    if (chosen) table.pickDealer(chosen.number, player.number);
    else if (hasNames(game)) draft.dealer = player;
    else table.pickDealer(player.number, (player.number + 1) % 4);
  };
  const column = (side) =>
    h(
      `div.names.of-${side}`,
      playersOf(game, side).map((player) =>
        button(name(player.name), () => pick(player), {
          class: "key",
          disabled: Boolean(chosen) && side !== other(chosen.side),
          "data-player": player.number,
        }),
      ),
    );
  const first = draft.number === 1;
  const title = chosen
    ? heading("Who sits on ", name(chosen.name, chosen.side), "’s left?")
    : heading(first ? "Who deals first?" : `Who deals hand ${draft.number}?`);
  return [
    scores(table),
    prompt(title, chosen ? "The deal passes that way." : first && view.event.first_dealer),
    h("div.pair.pads", SIDES.map(column)),
    lastTeams(table),
    actions(table, chosen && button("Back", () => (draft.dealer = null))),
  ];
}

function ifNot(game) {
  const { min_hands: fewest, leader_wins: leaderWins } = game.clock;
  if (leaderWins === false) return "A game that is not finished at the stop is void.";
  if (game.state.hands < fewest) return `A game with fewer than ${fewest} hands at the stop is void.`;
  const ahead = leader(game.state);
  return ahead ? ["If not, ", teamName(game, ahead), " are ahead at time."] : "If not, you are level and play on.";
}

export function horn(table) {
  const { game } = table;
  const [question, yes, rule] = game.clock.dealt_hand_counts
    ? [
        "Was a hand already dealt when time ran out?",
        "Yes: finish that hand",
        "A hand already dealt is played out and counts.",
      ]
    : [
        "Is there a finished hand still to enter?",
        "Yes: enter that hand",
        "Only a hand finished before the horn counts.",
      ];
  return [
    scores(table),
    h("div.centre.alarm", h("p.shout", "Time!"), heading(question), h("p", rule, " ", ifNot(game))),
    h(
      "div.pair.answers",
      primary(yes, () => table.answerHorn(true)),
      primary("No: there is none", () => table.answerHorn(false)),
    ),
    actions(table),
  ];
}
