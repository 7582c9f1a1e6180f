// Fouls that a judge has ruled. The server's `fouls.py` agrees.

import { bySide, other } from "../scorer/state.js";

/** @type {(game: GameView, hand: number, side: Side) => number} */
export function booksRuled(game, hand, side) {
  const ruled = (game.dealing.fouls || []).filter((foul) => foul.hand === hand && foul.side === side);
  return ruled.reduce((sum, foul) => sum + foul.books, 0);
}

/**
 * A hand never has fewer foul books than were ruled on it.
 * @type {(game: GameView, number: number, hand: Hand) => Hand}
 */
export function asRuled(game, number, hand) {
  const plays = bySide((side) => {
    const { foul_books: entered = 0, ...play } = hand[side];
    const books = Math.max(entered, booksRuled(game, number, side));
    return books ? { ...play, foul_books: books } : play;
  });
  return { ...hand, ...plays };
}

/**
 * Each team gets the other's bid and books. A foul names its team, and stays.
 * @type {(hand: Hand) => Hand}
 */
export function swapped(hand) {
  return { ...hand, ...bySide((side) => ({ ...hand[other(side)], foul_books: hand[side].foul_books || 0 })) };
}

/**
 * Names the newest ruling, so that the table is told of each once. Empty if there is none.
 * @type {(game: GameView) => string}
 */
export function newestFoul({ id, dealing: { fouls = [] } }) {
  return fouls.length ? JSON.stringify([id, fouls.length, fouls[fouls.length - 1]]) : "";
}
