// The table: what is on the screen, and what each button does.

import { hornHasGone, isLastHand, isSettled, lastHand } from "./game/choices.js";
import { clockwise } from "./game/dealing.js";
import { Draft } from "./game/draft.js";
import { project } from "./game/project.js";
import { ServerClock } from "./outbox/clock.js";
import { Outbox } from "./outbox/outbox.js";
import { Store } from "./outbox/store.js";
import { Sync } from "./outbox/sync.js";
import { Unreachable } from "./outbox/wire.js";
import { bySide } from "./scorer/state.js";

const SMALLEST_TABLET_PX = 600;

export class Table {
  constructor(redraw, onTick) {
    this.redraw = redraw;
    this.store = new Store(redraw);
    this.outbox = new Outbox(this.store);
    this.clock = new ServerClock(this.outbox, onTick);
    this.sync = new Sync(this.outbox, this.clock, redraw);
    this.dialog = null;
    this.joining = null;
    this.game = null;
    this.draft = null;
    this.sentAt = 0;
  }

  /** Work out from the outbox which game is being played and where it stands. */
  refresh() {
    this.seat = this.outbox.seat;
    this.view = this.seat && this.seat.view;
    if (!this.view) return;
    const unanswered = this.outbox.operations.filter((each) => !each.answer).map((each) => each.body);
    const games = this.view.games.map((game) => project(game, unanswered));
    const isBehind = (game, next) =>
      isSettled(game, this.view.event) || this.seat.skipped === game.id || hasBegun(next);
    const index = games.findIndex((game, place) => !games[place + 1] || !isBehind(game, games[place + 1]));
    const shown = this.game;
    this.game = games[index] || null;
    this.next = games[index + 1] || null;
    // The last game is asked for until this one has a dealer, so that its teams can see where they go.
    this.previous = (this.game && !this.game.dealing.deal && !hasBegun(this.game) && games[index - 1]) || null;
    this.watch(this.game && this.game.id, this.previous && this.previous.id);

    if (shown && (!this.game || this.game.id !== shown.id)) this.dialog = null;
    if (!this.game) return;
    if (!shown || positionOf(shown) !== positionOf(this.game)) {
      this.draft = new Draft(this.game);
      // Its question was about a sheet that has changed.
      if (this.dialog && this.dialog.aboutSheet) this.dialog = null;
    }
    this.draft.game = this.game;
  }

  watch(watching, previous) {
    const { seat } = this;
    if (watching && (watching !== seat.watching || previous !== seat.previous)) {
      this.outbox.update(seat, { watching, previous });
    }
  }

  get isPhone() {
    const chosen = this.outbox.settings.phone;
    return chosen === undefined ? Math.min(screen.width, screen.height) < SMALLEST_TABLET_PX : chosen;
  }

  setPhone(phone) {
    this.outbox.update(this.outbox.settings, { phone });
    this.outbox.update(this.seat, { phone });
    this.sync.run();
  }

  async join(typed) {
    const code = typed.toUpperCase().replace(/[\s-]/g, "");
    const { seat } = this.outbox;
    if (seat && seat.code === code && !seat.lost && !seat.view.released) {
      this.joining = null;
      return;
    }
    this.joining = { code, busy: true };
    this.redraw();
    try {
      await this.sync.join(code, this.isPhone);
      this.joining = null;
    } catch (error) {
      const offline = error instanceof Unreachable;
      const problem = offline ? "The desk’s laptop cannot be reached. Is this device on its Wi-Fi?" : error.message;
      this.joining = { code, problem, offline };
    }
    this.redraw();
  }

  open(draw, details = {}) {
    this.dialog = { draw, ...details };
  }

  close() {
    this.dialog = null;
  }

  send(...operations) {
    const common = { game: this.game.id, at: this.clock.now() };
    this.dialog = null;
    this.sentAt = Date.now();
    this.outbox.add(operations.map((operation) => ({ ...common, ...operation })));
    this.sync.run();
  }

  pickDealer(dealer, left) {
    this.draft.dealer = null;
    this.send({ kind: "deal", hand: this.draft.number, dealer, left });
  }

  passDeal() {
    const [, dealer, left] = clockwise(this.game, this.draft.number);
    this.send({ kind: "deal", hand: this.draft.number, dealer: dealer.number, left: left.number, misdeal: true });
  }

  lockBids() {
    const { draft } = this;
    if (draft.fixing) draft.changingBids = false;
    else this.send({ kind: "bids", hand: draft.number, ...draft.bids, scores: scoresOf(draft.state) });
  }

  saveHand() {
    const { draft, game } = this;
    const teams = bySide((side) => game.teams[side].name);
    const hand = { hand: draft.number, entry: draft.entry, scores: scoresOf(draft.state), teams };
    if (draft.fixing) {
      this.send({ kind: "fix", ...hand, replaces: draft.fixing.entry });
    } else if (hornHasGone(game, this.clock.now()) && isLastHand(game) && !draft.step.state.ended_by) {
      this.send({ kind: "hand", ...hand }, { kind: "time", hand: draft.number, deadline: game.clock.deadline });
    } else {
      this.send({ kind: "hand", ...hand });
    }
    if (draft.fixing) this.stopFixing();
  }

  fix(step) {
    this.dialog = null;
    this.draft = new Draft(this.game, step);
  }

  stopFixing() {
    this.draft = new Draft(this.game);
  }

  undo(step) {
    this.send({ kind: "undo", hand: step.hand, replaces: step.entry });
  }

  swapSides() {
    const { hand, entry } = lastHand(this.game);
    this.send({ kind: "swap", hand, replaces: entry });
  }

  answerHorn(oneMoreHand) {
    const { state, clock } = this.game;
    if (oneMoreHand) this.send({ kind: "horn", hand: state.hands + 1, deadline: clock.deadline });
    else this.send({ kind: "time", hand: state.hands, deadline: clock.deadline });
  }

  answerResult(kind, side) {
    this.send({ kind, side, scores: scoresOf(this.game.state) });
  }
}

function scoresOf(state) {
  return bySide((side) => state[side].score);
}

function hasBegun(game) {
  return Boolean(game.entries.length || game.bids);
}

/** What a half-entered hand rests on. The server's spelling of the same sheet must not clear the draft. */
function positionOf({ id, state, bids, steps }) {
  const locked = bids && [bids.a, bids.b].map((play) => [play.bid, Boolean(play.blind), (play.nils || []).length]);
  const points = steps.filter((step) => step.scored).map(({ scored }) => [scored.a.points, scored.b.points]);
  // A penalty can change who may go blind, but not the books of a hand whose bids are locked.
  return JSON.stringify([id, points, state.ended_by, locked || scoresOf(state)]);
}
