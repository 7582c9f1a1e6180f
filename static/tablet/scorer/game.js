// A game is its rules and its entries: each entry turns one state into the next.

import { bidsItself } from "./bids.js";
import { booksThatCount, ranBoston, scoreHand } from "./hand.js";
import { Refusal } from "./refusal.js";
import { handsOwed } from "./rules.js";
import { BOOKS, SIDES, bySide, leader, other, playOf } from "./state.js";

/**
 * Add one entry to a game, or refuse it. Gives {state}, and for a hand also {scored}.
 * @type {(rules: Rules, state: State, entry: Entry) => Step}
 */
export function apply(rules, state, entry) {
  if (state.ended_by) throw new Refusal("game_over", "The game is over, so nothing more can be entered.");
  switch (entry.kind) {
    case "hand":
      return play(rules, state, entry);
    case "penalty":
      if (entry.points < 0) throw new Refusal("bad_input", "A penalty takes points away, so it cannot be below 0.");
      return { state: decide(rules, withPoints(state, entry.side, -entry.points)) };
    case "bonus":
      if (entry.points < 0) throw new Refusal("bad_input", "A bonus adds points, so it cannot be below 0.");
      return { state: decide(rules, withPoints(state, entry.side, entry.points)) };
    case "time":
      return { state: decide(rules, { ...state, time_called: true }) };
    case "forfeit":
      return { state: { ...state, winner: entry.side === "both" ? null : other(entry.side), ended_by: "forfeit" } };
    case "result": {
      const scored = entry.score ? withScores(state, entry.score) : state;
      return { state: { ...scored, winner: entry.winner, ended_by: "result" } };
    }
    default:
      throw new Refusal("bad_input", `There is no kind of entry called ${/** @type {Entry} */ (entry).kind}.`);
  }
}

/** @type {(state: State, side: Side, points: number) => State} */
function withPoints(state, side, points) {
  return { ...state, [side]: { ...state[side], score: state[side].score + points } };
}

/** @type {(state: State, scores: BySide<number>) => State} */
function withScores(state, scores) {
  return { ...state, ...bySide((side) => ({ ...state[side], score: scores[side] })) };
}

/** @type {(rules: Rules, state: State, hand: Hand) => Step} */
function play(rules, state, hand) {
  const scored = scoreHand(rules, state, hand);
  const setLoses = rules.first_hand_set_loses && bidsItself(rules, state);
  const fewest = (state.hands === 0 && rules.first_hand_min_books) || 0;
  const tallies = bySide((side) => {
    const out = (setLoses && scored[side].wasSet) || booksThatCount(rules, hand, side) < fewest;
    return add(state[side], playOf(hand, side), scored[side], out);
  });
  const after = { ...state, ...tallies, hands: state.hands + 1 };
  /** @param {Side} side */
  const wins = (side) => ranBoston(playOf(hand, side)) && (hand[side].bid === BOOKS || !rules.boston_must_be_bid);
  const boston = rules.boston_wins && SIDES.find(wins);
  return { scored, state: boston ? { ...after, winner: boston, ended_by: "boston" } : decide(rules, after, hand) };
}

/** @type {(tally: Tally, play: Play, scored: Scored, out: boolean) => Tally} */
function add(tally, { reneges }, { points, bags, wasSet }, out) {
  return {
    score: tally.score + points,
    bags,
    sets: tally.sets + (wasSet ? 1 : 0),
    sets_in_a_row: wasSet ? tally.sets_in_a_row + 1 : 0,
    out: out ? "sets" : tally.out,
    reneges: tally.reneges + reneges,
  };
}

/** @type {(rules: Rules, tally: Tally) => Tally} */
function markOut(rules, tally) {
  /** @type {(limit: number | null, sets: number) => boolean} */
  const reached = (limit, sets) => limit !== null && sets >= limit;
  if (reached(rules.reneges_to_lose, tally.reneges)) return { ...tally, out: "reneges" };
  if (reached(rules.sets_to_lose, tally.sets) || reached(rules.sets_in_a_row_to_lose, tally.sets_in_a_row)) {
    return { ...tally, out: "sets" };
  }
  if (tally.out === null && rules.floor !== null && tally.score <= rules.floor) return { ...tally, out: "floor" };
  return tally;
}

/** @type {(rules: Rules, before: State, hand?: Hand) => State} */
function decide(rules, before, hand) {
  const state = { ...before, ...bySide((side) => markOut(rules, before[side])) };
  const stillIn = SIDES.filter((side) => !state[side].out);
  const bidder = hand && stillIn.length === 2 && winsOnTheBid(rules, state, hand);
  if (bidder) return { ...state, winner: bidder, ended_by: "target" };
  const winner = stillIn.length === 1 ? stillIn[0] : leader(state);
  const ending = winner && endingOf(rules, state, winner);
  return ending ? { ...state, winner, ended_by: ending } : state;
}

/** @type {(rules: Rules, state: State, hand: Hand) => Side | null} */
function winsOnTheBid(rules, state, hand) {
  const [a, b] = SIDES.map((side) => hand[side].bid || 0);
  if (rules.both_at_target !== "bid" || rules.target === null || a === b) return null;
  if (Math.min(state.a.score, state.b.score) < rules.target) return null;
  return a > b ? "a" : "b";
}

/** @type {(rules: Rules, state: State, winner: Side) => Ending | null} */
function endingOf(rules, state, winner) {
  if (state[other(winner)].out) return state[other(winner)].out;
  if (rules.target !== null && state[winner].score >= rules.target) return "target";
  if (rules.max_hands !== null && state.hands >= rules.max_hands) return "hands";
  return state.time_called && !handsOwed(rules, state.hands) ? "time" : null;
}
