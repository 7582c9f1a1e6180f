// The table: what is on the screen, and what each button does.

import { isSettled, mayReport } from "./game/choices.js";
import { clockwise } from "./game/dealing.js";
import { Drafts } from "./game/drafts.js";
import { hornHasGone, isLastHand } from "./game/horn.js";
import { newsFor } from "./game/news.js";
import { project } from "./game/project.js";
import { PaperScore } from "./game/report.js";
import { ServerClock } from "./outbox/clock.js";
import { Outbox } from "./outbox/outbox.js";
import { Store } from "./outbox/store.js";
import { Sync } from "./outbox/sync.js";
import { Unreachable } from "./outbox/wire.js";
import { bySide } from "./scorer/state.js";

const SMALLEST_TABLET_PX = 600;
const REOPENING = ["fix", "undo", "swap", "resume", "result"];
const SHEET_CODE = /^(.{6})(.{4})$/;
const UNREACHABLE = `The desk cannot be reached. Is this device on ${location.protocol === "https:" ? "the internet" : "its Wi-Fi"}?`;

export class Table {
  /**
   * @param {() => void} redraw
   * @param {() => void} onTick
   */
  constructor(redraw, onTick) {
    this.redraw = redraw;
    this.store = new Store(redraw);
    this.outbox = new Outbox(this.store);
    this.drafts = new Drafts(this.store);
    this.clock = new ServerClock(this.outbox, onTick);
    this.sync = new Sync(this.outbox, this.clock, redraw);
    /** @type {OpenDialog | null} */
    this.dialog = null;
    /** @type {Joining | null} */
    this.joining = null;
    /** @type {Game | null} */
    this.game = null;
    /** @type {Game | null} */
    this.next = null;
    /** @type {Game | null} */
    this.previous = null;
    /** @type {Seat | null} */
    this.seat = null;
    /** @type {View | null} */
    this.view = null;
    /** @type {import("./game/draft.js").Draft | null} */
    this.draft = null;
    /** @type {PaperScore | null} */
    this.report = null;
    /** This tab stands at the desk, and takes any table's sheet. */
    this.kiosk = false;
    /**
     * How taking a team's key, or giving it up, is going.
     * @type {{busy?: boolean, problem?: string}}
     */
    this.keying = {};
    this.sentAt = 0;
    this.storageWarned = false;
  }

  /** @returns {this is Seated} */
  isSeated() {
    return Boolean(this.seat);
  }

  /** @returns {this is Playing} */
  isPlaying() {
    return Boolean(this.game);
  }

  /** Work out from the outbox which game is being played and where it stands. */
  refresh() {
    this.seat = this.outbox.seat;
    this.view = this.seat && this.seat.view;
    if (!this.isSeated()) return;
    this.outbox.shownSeat = this.seat.id;
    const unanswered = this.outbox.operations.filter((each) => !each.answer).map((each) => each.body);
    const games = this.view.games.map((game) => project(game, unanswered));
    /** @type {(game: Game, next: Game) => boolean} */
    const isBehind = (game, next) =>
      isSettled(game, this.view.event) || this.seat.skipped === game.id || hasBegun(next);
    const index = games.findIndex((game, place) => !games[place + 1] || !isBehind(game, games[place + 1]));
    const shown = this.game;
    this.game = games[index] || null;
    this.next = games[index + 1] || null;
    // The last game is asked for until this one has a dealer, so that its teams can see where they go.
    this.previous = (this.game && !this.game.dealing.deal && !hasBegun(this.game) && games[index - 1]) || null;
    this.watch(this.game && this.game.id, this.previous && this.previous.id);
    const news = newsFor(this.seat, this.game);
    if (Object.keys(news).length) this.outbox.update(this.seat, news);

    if (shown && (!this.game || this.game.id !== shown.id)) this.dialog = null;
    this.keepReport();
    if (!this.game) return;
    // Close a dialog whose question was about a sheet that has since changed.
    if (this.dialog && this.dialog.aboutSheet && shown && positionOf(shown) !== positionOf(this.game)) this.dialog = null;
    this.draft = this.drafts.refresh(this.game);
  }

  /**
   * Drops typed totals once their game has changed, and asks for them if that is why the device is here.
   * @this {Seated}
   */
  keepReport() {
    const { game, view } = this;
    if (this.report && !(game && this.report.fits(game, view.event))) this.report = this.dialog = null;
    if (!this.report && game && this.seat.paper && mayReport(game, view.event)) this.report = new PaperScore(game);
  }

  /** @type {(this: Seated, watching: string | null, previous: string | null) => void} */
  watch(watching, previous) {
    const { seat } = this;
    if (watching && (watching !== seat.watching || previous !== seat.previous)) {
      this.outbox.update(seat, { watching, previous });
    }
  }

  /** What messages call the receiver of hands. A casual game has no desk. */
  get desk() {
    return this.view && this.view.event.casual ? "Spadework" : "the desk";
  }

  get isPhone() {
    const chosen = this.outbox.settings.phone;
    return chosen === undefined ? Math.min(screen.width, screen.height) < SMALLEST_TABLET_PX : chosen;
  }

  /** @type {(this: Seated, phone: boolean) => void} */
  setPhone(phone) {
    this.outbox.update(this.outbox.settings, { phone });
    this.outbox.update(this.seat, { phone, paper: false });
    this.sync.run();
  }

  /**
   * Whether a code leads to a seat that the device has already, and so needs no laptop.
   * @type {(code: string, seat: Seat) => boolean}
   */
  opens(code, seat) {
    const [, tableCode, mark] = SHEET_CODE.exec(code) || [];
    if (seat.lost || seat.view.released || (this.kiosk && !(mark && seat.phone))) return false;
    if (!mark) return seat.code === code;
    return seat.code.startsWith(tableCode) && (seat.watching || "").toUpperCase().startsWith(mark);
  }

  /** @type {(typed: string) => Promise<void>} */
  async join(typed) {
    const code = typed.toUpperCase().replace(/[\s-]/g, "");
    const paper = this.kiosk || SHEET_CODE.test(code);
    const seat = [this.outbox.seat, this.outbox.tableSeat].find((each) => each && this.opens(code, each));
    if (seat) this.comeBackTo(seat, { paper });
    else await this.sit({ code, phone: paper || this.isPhone }, { paper }, { code: typed });
  }

  /** @type {(seat: Seat, purpose: Partial<Joined>) => void} */
  comeBackTo(seat, purpose) {
    this.outbox.shownSeat = seat.id;
    this.outbox.update(seat, { ...purpose, paper: purpose.paper && seat.phone });
    this.joining = this.report = null;
    this.refresh();
    if (purpose.paper && this.isPlaying() && mayReport(this.game, this.view.event)) this.startReport();
  }

  /**
   * `shown` is what the screen has meanwhile, and if it fails.
   * @type {(asked: Parameters<Sync["join"]>[0], purpose: Partial<Joined>, shown: Joining) => Promise<void>}
   */
  async sit(asked, purpose, shown) {
    this.report = null;
    this.joining = { ...shown, busy: true };
    this.redraw();
    try {
      await this.sync.join(asked, purpose);
      this.joining = null;
    } catch (error) {
      const offline = error instanceof Unreachable;
      const problem = offline ? UNREACHABLE : /** @type {Error} */ (error).message;
      this.joining = { ...shown, problem, offline };
    }
    this.redraw();
  }

  /**
   * @template T, Details
   * @this {T & Table}
   * @param {(table: T, details: Details) => Content} draw
   * @param {Details & Omit<OpenDialog, "draw">} [details]
   */
  open(draw, details) {
    this.dialog = { draw, ...details };
  }

  close() {
    this.dialog = null;
  }

  /** @type {(this: Playing, ...operations: Action[]) => void} */
  send(...operations) {
    const common = { game: this.game.id, at: this.clock.now(), shift: this.game.dealing.shift || 0 };
    this.dialog = null;
    this.sentAt = Date.now();
    // No notice is needed when the table changes its own result.
    if (this.seat.result && operations.some(({ kind }) => REOPENING.includes(kind))) {
      this.outbox.update(this.seat, { result: null });
    }
    this.outbox.add(this.seat, operations.map((operation) => ({ ...common, ...operation })));
    this.sync.run();
  }

  /** @type {(this: Playing, dealer: number, left: number) => void} */
  pickDealer(dealer, left) {
    this.draft.dealer = null;
    this.draft.changingDealer = false;
    this.send({ kind: "deal", hand: this.draft.number, dealer, left });
  }

  /** @this {Playing} */
  changeDealer() {
    this.dialog = null;
    this.draft.changingDealer = true;
  }

  /** @this {Playing} */
  passDeal() {
    const [, dealer, left] = clockwise(this.game, this.draft.number);
    this.send({ kind: "deal", hand: this.draft.number, dealer: dealer.number, left: left.number, misdeal: true });
  }

  /** @this {Playing} */
  lockBids() {
    const { draft } = this;
    if (draft.fixing) draft.changingBids = false;
    else this.send({ kind: "bids", hand: draft.number, ...draft.bids, scores: scoresOf(draft.state) });
  }

  /** @this {Playing} */
  saveHand() {
    const { draft, game } = this;
    const teams = bySide((side) => game.teams[side].name);
    const hand = { hand: draft.number, entry: draft.entry, scores: scoresOf(draft.state), teams };
    if (draft.fixing) {
      this.send({ kind: "fix", ...hand, replaces: draft.fixing.entry });
    } else if (hornHasGone(game, this.clock.now()) && isLastHand(game) && draft.step && !draft.step.state.ended_by) {
      this.send({ kind: "hand", ...hand }, { kind: "time", hand: draft.number, deadline: game.clock.deadline });
    } else {
      this.send({ kind: "hand", ...hand });
    }
    this.drafts.clear();
  }

  /** @type {(this: Playing, step: HandStep) => void} */
  fix(step) {
    this.dialog = null;
    this.drafts.startFixing(this.game, step);
  }

  stopFixing() {
    this.drafts.clear();
  }

  /** @type {(this: Playing, step: HandStep) => void} */
  undo(step) {
    this.send({ kind: "undo", hand: step.hand, replaces: step.entry });
    this.drafts.clear();
  }

  /** @type {(this: Playing, step: HandStep) => void} */
  swapSides(step) {
    this.draft.swapSides();
    this.send({ kind: "swap", hand: step.hand, replaces: step.entry });
  }

  /** @type {(this: Playing, oneMoreHand: boolean) => void} */
  answerHorn(oneMoreHand) {
    const { state, clock } = this.game;
    if (oneMoreHand) this.send({ kind: "horn", hand: state.hands + 1, deadline: clock.deadline });
    else this.send({ kind: "time", hand: state.hands, deadline: clock.deadline });
  }

  /**
   * Take back either answer, so that the horn's question is asked again.
   * @this {Playing}
   */
  backToHorn() {
    const { state, clock } = this.game;
    if (state.time_called) this.send({ kind: "resume" });
    else this.send({ kind: "horn", hand: state.hands + 1, deadline: clock.deadline, taken_back: true });
  }

  /** @this {Playing} */
  startReport() {
    this.dialog = null;
    this.report = new PaperScore(this.game);
  }

  /** @this {Playing} */
  stopReport() {
    const fixing = this.report && this.report.corrects;
    this.report = null;
    if (fixing) return;
    if (this.kiosk) this.askForCode();
    else this.outbox.update(this.seat, { paper: false });
  }

  /** @this {Playing} */
  sendReport() {
    if (!this.report) return;
    const { scores, winner, corrects } = this.report;
    if (!scores || !winner) return;
    this.report = null;
    this.send({ kind: "result", scores, winner, corrects, teams: bySide((side) => this.game.teams[side].name) });
  }

  askForCode() {
    this.dialog = this.report = null;
    this.joining = { code: "" };
  }

  /** @type {(this: Playing, kind: "confirm" | "dispute", side: Side) => void} */
  answerResult(kind, side) {
    this.send({ kind, side, scores: scoresOf(this.game.state) });
  }
}

/** @type {(state: State) => BySide<number>} */
function scoresOf(state) {
  return bySide((side) => state[side].score);
}

/** @type {(game: Game) => boolean} */
function hasBegun(game) {
  return Boolean(game.entries.length || game.bids);
}

/**
 * A key for the sheet, which closes a dialog when it changes. It ignores how the server spells the same
 * sheet.
 * @type {(game: Game) => string}
 */
function positionOf({ id, state, bids, steps }) {
  const locked = bids && [bids.a, bids.b].map((play) => [play.bid, Boolean(play.blind), (play.nils || []).length]);
  const points = steps.map(({ scored }) => scored && [scored.a.points, scored.b.points]).filter(Boolean);
  // A penalty can change who may go blind, but not the books of a hand whose bids are locked.
  return JSON.stringify([id, points, state.ended_by, locked || scoresOf(state)]);
}
