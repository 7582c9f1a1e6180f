// What the table may do now. The screens offer nothing else.

import { mayGoBlind } from "../scorer/bids.js";
import { BOOKS, other } from "../scorer/state.js";

export function range(from, to) {
  return Array.from({ length: Math.max(to - from + 1, 0) }, (_, index) => from + index);
}

export function mayBidBlind(rules, state, side) {
  return rules.blind_min_bid !== null && mayGoBlind(rules, state, side);
}

/** Each set of nils that the side may declare, as a list of {blind}. */
export function nilChoices(rules, state, side) {
  const kinds = [];
  if (rules.nil_points !== null) kinds.push({ blind: false });
  if (rules.blind_nil_points !== null && mayGoBlind(rules, state, side)) kinds.push({ blind: true });
  const choices = kinds.map((nil) => [nil]).concat(kinds.map((nil) => [nil, nil]));
  return kinds.length === 2 ? [...choices, kinds] : choices;
}

/** The lowest bid open to a side, given its blind and what the other side has picked. */
export function lowestBid(rules, plays, side) {
  const theirs = plays[other(side)].bid;
  const toTotal = (rules.min_total_bid || 0) - (theirs === null ? BOOKS : theirs);
  return Math.max(rules.min_bid, plays[side].blind ? rules.blind_min_bid : 0, toTotal);
}

export function oneSetFromLosing(rules, state, side) {
  const oneShort = (limit, sets) => limit !== null && sets + 1 >= limit;
  const firstHand = rules.first_hand_set_loses && rules.first_hand_bids_itself && state.hands === 0;
  const { sets, sets_in_a_row: inARow } = state[side];
  return firstHand || oneShort(rules.sets_to_lose, sets) || oneShort(rules.sets_in_a_row_to_lose, inARow);
}

export function isSettled(game, event) {
  if (game.settled || game.status === "void") return true;
  const agreed = !event.confirm_results || (game.confirmed.a && game.confirmed.b);
  return Boolean(game.state.ended_by) && agreed && game.status !== "pending";
}

/** Whether the sheet is still the table's to change, rather than a judge's. */
export function isOpenToTable(game, event) {
  const ruled = game.entries.some((entry) => entry.kind === "forfeit" || entry.kind === "result");
  return !ruled && game.status !== "pending" && !isSettled(game, event);
}

export function lastHand(game) {
  return game.steps.filter((step) => step.entry.kind === "hand").pop();
}

/** The last hand, unless it is last only because the one after it was undone. */
export function fixableHand(game, event) {
  const step = lastHand(game);
  return step && isOpenToTable(game, event) && game.dealing.undone !== step.hand + 1 ? step : null;
}

/** Milliseconds left, or null for a game whose clock has not started or does not exist. */
export function timeLeft({ clock }, now) {
  return clock.deadline === null ? null : Math.max(clock.deadline - (clock.paused_at || now), 0);
}

export function hornHasGone(game, now) {
  return timeLeft(game, now) === 0 && !game.state.time_called && !game.state.ended_by;
}

/** Whether the table has told the horn that the hand in play is the last. */
export function isLastHand(game) {
  const { horn } = game.dealing;
  return Boolean(horn) && horn.hand === game.state.hands + 1 && horn.deadline === game.clock.deadline;
}
