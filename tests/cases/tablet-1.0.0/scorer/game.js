// A game is its rules and its entries: each entry turns one state into the next.

import { bidsItself } from "./bids.js";
import { scoreHand } from "./hand.js";
import { Refusal } from "./refusal.js";
import { BOOKS, SIDES, bySide, leader, other } from "./state.js";

/** Add one entry to a game, or refuse it. Gives {state}, and for a hand also {scored}. */
export function apply(rules, state, entry) {
  if (state.ended_by) throw new Refusal("game_over", "The game is over, so nothing more can be entered.");
  switch (entry.kind) {
    case "hand":
      return play(rules, state, entry);
    case "penalty": {
      if (entry.points < 0) throw new Refusal("bad_input", "A penalty takes points away, so it cannot be below 0.");
      const scores = bySide((side) => state[side].score - (side === entry.side ? entry.points : 0));
      return { state: decide(rules, withScores(state, scores)) };
    }
    case "time":
      return { state: decide(rules, { ...state, time_called: true }) };
    case "forfeit":
      return { state: { ...state, winner: entry.side === "both" ? null : other(entry.side), ended_by: "forfeit" } };
    case "result": {
      const scored = entry.score ? withScores(state, entry.score) : state;
      return { state: { ...scored, winner: entry.winner, ended_by: "result" } };
    }
    default:
      throw new Refusal("bad_input", `There is no kind of entry called ${entry.kind}.`);
  }
}

function withScores(state, scores) {
  return { ...state, ...bySide((side) => ({ ...state[side], score: scores[side] })) };
}

function play(rules, state, hand) {
  const scored = scoreHand(rules, state, hand);
  const setLoses = rules.first_hand_set_loses && bidsItself(rules, state);
  const after = { ...state, ...bySide((side) => add(state[side], scored[side], setLoses)), hands: state.hands + 1 };
  const boston = rules.boston_wins && SIDES.find((side) => hand[side].books === BOOKS && !hand[side].reneges);
  return { scored, state: boston ? { ...after, winner: boston, ended_by: "boston" } : decide(rules, after) };
}

function add(tally, { points, bags, wasSet }, setLoses) {
  return {
    score: tally.score + points,
    bags,
    sets: tally.sets + (wasSet ? 1 : 0),
    sets_in_a_row: wasSet ? tally.sets_in_a_row + 1 : 0,
    out: wasSet && setLoses ? "sets" : tally.out,
  };
}

function markOut(rules, tally) {
  const reached = (limit, sets) => limit !== null && sets >= limit;
  if (reached(rules.sets_to_lose, tally.sets) || reached(rules.sets_in_a_row_to_lose, tally.sets_in_a_row)) {
    return { ...tally, out: "sets" };
  }
  if (tally.out === null && rules.floor !== null && tally.score <= rules.floor) return { ...tally, out: "floor" };
  return tally;
}

function decide(rules, before) {
  const state = { ...before, ...bySide((side) => markOut(rules, before[side])) };
  const stillIn = SIDES.filter((side) => !state[side].out);
  const winner = stillIn.length === 1 ? stillIn[0] : leader(state);
  const ending = winner && endingOf(rules, state, winner);
  return ending ? { ...state, winner, ended_by: ending } : state;
}

function endingOf(rules, state, winner) {
  if (state[other(winner)].out) return state[other(winner)].out;
  if (rules.target !== null && state[winner].score >= rules.target) return "target";
  if (rules.max_hands !== null && state.hands >= rules.max_hands) return "hands";
  return state.time_called ? "time" : null;
}
