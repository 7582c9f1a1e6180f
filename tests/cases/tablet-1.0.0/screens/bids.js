// Each team's bid, on a pad under its own score.

import { misdeal } from "../dialogs/asks.js";
import { nils } from "../dialogs/hand.js";
import { h } from "../dom.js";
import { isLastHand, lastHand, lowestBid, mayBidBlind, nilChoices, range } from "../game/choices.js";
import { clockwise } from "../game/dealing.js";
import { BOOKS, SIDES } from "../scorer/state.js";
import { button, choice, heading, name, outcome, primary, teamName } from "./parts.js";
import { actions, prompt, scores } from "./scores.js";

export function bids(table) {
  const { game, draft } = table;
  const { refusal } = draft;
  const last = !draft.fixing && lastHand(game);
  const lock = primary(draft.fixing ? "Use these bids" : "Lock bids", () => table.lockBids(), {
    disabled: Boolean(refusal),
  });
  const extra = draft.fixing
    ? button("Cancel", () => table.stopFixing())
    : button("Misdeal…", () => table.open(misdeal, { aboutSheet: true }));
  return [
    scores(table),
    prompt(heading(handLabel(table), ": ", question(table)), aside(table, refusal)),
    h(
      "div.pair.pads",
      SIDES.map((side) => pad(table, side)),
    ),
    last && last.scored
      ? h(
          "div.pair.recap",
          SIDES.map((side) => outcome(game, last, side)),
        )
      : h("div.recap"),
    actions(table, extra, lock),
  ];
}

export function handLabel({ game, draft }) {
  if (draft.fixing) return `Fixing hand ${draft.number}`;
  if (game.state.time_called) return "Level at time";
  return isLastHand(game) ? "Last hand" : `Hand ${draft.number}`;
}

function question({ game, draft, view }) {
  if (draft.fixing) return "the bids";
  const [, first, second] = clockwise(game, draft.number);
  const next = [first, second].find(({ side }) => draft.plays[side].bid === null);
  if (!next) return `${draft.plays.a.bid + draft.plays.b.bid} books bid`;
  if (next === first && view.event.bidding_order === "dealers-left") return [name(next.name, next.side), " bids first"];
  return [teamName(game, next.side), " to bid"];
}

function aside({ game, draft }, refusal) {
  if (refusal && refusal.code !== "bid_missing") return h("strong.loss", refusal.message);
  if (draft.fixing) return null;
  const [dealer] = clockwise(game, draft.number);
  const total = game.rules.min_total_bid;
  return [h("strong", name(dealer.name, dealer.side)), " deals", total !== null && ` · bids must total ${total}`];
}

function pad(table, side) {
  const { game, draft } = table;
  const { rules } = game;
  const play = draft.plays[side];
  const lowest = play.nils.length === 2 ? BOOKS + 1 : lowestBid(rules, draft.plays, side);
  // A bid that is ruled out keeps its place, so that no button moves under a finger.
  const keys = range(rules.min_bid, BOOKS).map((bid) =>
    choice(bid, play.bid === bid, () => draft.pickBid(side, bid), { disabled: bid < lowest, "data-bid": bid }),
  );
  const word = { class: "key word" };
  if (play.blind || mayBidBlind(rules, draft.state, side)) {
    keys.push(choice("Blind", play.blind, () => draft.toggleBlind(side), word));
  }
  if (play.nils.length || nilChoices(rules, draft.state, side).length) {
    keys.push(choice("Nil…", play.nils.length > 0, () => table.open(nils, { side, aboutSheet: true }), word));
  }
  const most = BOOKS - rules.min_bid + 1 + (rules.blind_min_bid === null ? 0 : 1) + (hasNil(rules) ? 1 : 0);
  const label = `${game.teams[side].name}: bid`;
  return h(`div.pad.of-${side}`, { role: "group", "aria-label": label, class: most > 12 && "long" }, keys);
}

function hasNil(rules) {
  return rules.nil_points !== null || rules.blind_nil_points !== null;
}
