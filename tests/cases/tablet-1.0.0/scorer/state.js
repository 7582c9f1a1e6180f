// Where a game stands.

export const BOOKS = 13;
export const SIDES = ["a", "b"];

export function other(side) {
  return side === "a" ? "b" : "a";
}

export function bySide(valueOf) {
  return { a: valueOf("a"), b: valueOf("b") };
}

/** The state before the first entry. `start` is a score carried in from paper. */
export function startState(start = {}) {
  const tallies = bySide((side) => ({ score: 0, bags: 0, sets: 0, sets_in_a_row: 0, out: null, ...start[side] }));
  return { ...tallies, hands: start.hands || 0, time_called: false, winner: null, ended_by: null };
}

export function leader(state) {
  if (state.a.score === state.b.score) return null;
  return state.a.score > state.b.score ? "a" : "b";
}

/** One side's half of a hand, with the keys that a sheet may leave out. */
export function playOf(hand, side) {
  return { bid: null, blind: false, nils: [], reneges: 0, ...hand[side] };
}

export function nilBooks(play) {
  return play.nils.reduce((sum, nil) => sum + nil.books, 0);
}
