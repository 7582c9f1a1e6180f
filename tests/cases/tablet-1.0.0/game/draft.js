// The hand being tapped in. Nothing in it counts until it is locked or saved.

import { bidsItself, checkBids } from "../scorer/bids.js";
import { apply } from "../scorer/game.js";
import { Refusal } from "../scorer/refusal.js";
import { BOOKS, SIDES, bySide, playOf } from "../scorer/state.js";
import { lowestBid } from "./choices.js";

export class Draft {
  /** For the game's next hand or, given its step, for a saved hand that is being fixed. */
  constructor(game, fixing = null) {
    this.game = game;
    this.fixing = fixing;
    this.changingBids = false;
    this.dealer = null;
    const from = fixing ? fixing.entry : game.bids || {};
    this.plays = bySide((side) => {
      const play = { books: null, ...playOf(from, side) };
      return { ...play, nils: play.nils.map((nil) => ({ books: null, blind: false, ...nil })) };
    });
  }

  /** The game before this hand. */
  get state() {
    return this.fixing ? this.fixing.before : this.game.state;
  }

  get number() {
    return this.state.hands + 1;
  }

  get needsBids() {
    if (bidsItself(this.game.rules, this.state)) return false;
    return this.fixing ? this.changingBids : !this.game.bids;
  }

  get bids() {
    return bySide((side) => {
      const { bid, blind, nils } = this.plays[side];
      return { bid, blind, nils: nils.map((nil) => ({ blind: nil.blind })) };
    });
  }

  /** Why the bids cannot be locked, or null if they can. */
  get refusal() {
    try {
      checkBids(this.game.rules, this.state, { ...this.bids, stands: Boolean(this.fixing) });
      return null;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  /** A side whose nil has not yet been given its books. */
  get nilToAsk() {
    return SIDES.find((side) => this.plays[side].nils.some((nil) => nil.books === null));
  }

  get entry() {
    return { kind: "hand", ...this.plays };
  }

  /** What saving would do, or null while something is missing. */
  get step() {
    if (this.plays.a.books === null || this.nilToAsk) return null;
    return apply(this.game.rules, this.state, { ...this.entry, stands: true });
  }

  /** Tapping the chosen bid again takes it back, which frees the other side from a lowest total. */
  pickBid(side, bid) {
    const play = this.plays[side];
    play.bid = play.bid === bid && this.game.rules.min_total_bid !== null ? null : bid;
  }

  toggleBlind(side) {
    const play = this.plays[side];
    play.blind = !play.blind;
    if (play.blind) this.pickNils(side, []);
    if (play.bid < lowestBid(this.game.rules, this.plays, side)) play.bid = null;
  }

  pickNils(side, nils) {
    const play = this.plays[side];
    if (play.nils.length === 2) play.bid = null;
    if (nils.length === 2) play.bid = 0;
    if (nils.length) play.blind = false;
    play.nils = nils.map(({ blind }) => ({ blind, books: null }));
  }

  pickBooks(books) {
    this.plays.a.books = books;
    this.plays.b.books = BOOKS - books;
    for (const play of [this.plays.a, this.plays.b]) {
      for (const nil of play.nils) nil.books = play.books === 0 ? 0 : null;
    }
  }

  pickNilBooks(side, books) {
    const { nils, books: teams } = this.plays[side];
    nils[0].books = books;
    if (nils.length === 2) nils[1].books = teams - books;
  }
}
