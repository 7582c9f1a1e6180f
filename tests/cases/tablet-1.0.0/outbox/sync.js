// Empties the outbox, one request at a time and in order, and brings back what the desk has changed.

import { Hints } from "./hints.js";
import { countHands } from "./outbox.js";
import { Unreachable, post } from "./wire.js";

const BATCH = 25;
const HEARTBEAT_MS = 10000;
const LONGEST_RETRY_MS = 4000;

export class Sync {
  constructor(outbox, clock, onChange) {
    this.outbox = outbox;
    this.clock = clock;
    this.onChange = onChange;
    this.hints = new Hints((written) => this.hear(written));
    this.written = null;
    this.failures = 0;
    this.problem = "";
    this.busy = false;
    this.wanted = false;
    this.timer = null;
  }

  get inTouch() {
    return this.failures === 0;
  }

  /** Where the laptop is. If an address that was typed in stops answering, the page's own gets a turn. */
  get origin() {
    const typed = this.outbox.settings.address;
    return typed && this.failures % 2 === 0 ? typed : location.origin;
  }

  /** Trade a code for a seat. Throws an error whose message is for the scorekeeper. */
  async join(code, phone) {
    const { status, body } = await this.post("join", { code, phone, address: location.origin });
    if (status !== 200) throw new Error(body.error.message);
    const { token, view, stamp, watching } = body;
    this.outbox.sit({ code, token, view, stamp, watching, phone: view.phone, earlierAddress: body.earlier_address });
    this.failures = 0;
    this.run();
  }

  /** Use another address from now on, if the laptop answers there. */
  async moveTo(address) {
    await post(`${address}/table/sync/`, {});
    this.outbox.update(this.outbox.settings, { address });
    this.failures = 0;
    this.retryLostSeats();
  }

  /** Only seats that still matter: each try of a code that has gone counts as a wrong guess. */
  retryLostSeats() {
    const lost = this.outbox.seats.filter((seat) => seat.lost && this.outbox.matters(seat));
    for (const seat of lost) this.outbox.update(seat, { lost: false });
    this.run();
  }

  /** The stream echoes this device's own operations, and the replies to those have already said it all. */
  hear(written) {
    this.written = written || null;
    if (!written) this.run();
    else if (!this.busy && this.isBehind()) this.run();
  }

  isBehind() {
    const { written } = this;
    this.written = null;
    return written !== null && !this.outbox.seat.view.games.some((game) => game.revision === written);
  }

  async run() {
    this.wanted = true;
    if (this.busy) return;
    this.busy = true;
    clearTimeout(this.timer);
    try {
      while (this.wanted || this.isBehind()) {
        this.wanted = false;
        await this.visitSeats();
      }
      if (this.origin === location.origin && this.outbox.settings.address) {
        this.outbox.update(this.outbox.settings, { address: null });
      }
      this.failures = 0;
      this.problem = "";
    } catch (error) {
      this.failures += 1;
      this.problem = error instanceof Unreachable ? "" : error.message;
    }
    this.busy = false;
    this.rest();
    this.onChange();
  }

  rest() {
    const seat = this.outbox.seat;
    const listening = seat && !seat.lost && this.inTouch && !document.hidden && this.origin === location.origin;
    this.hints.follow(listening ? seat.view.table.stream : null);
    if (document.hidden && !this.outbox.waiting.length) return;
    const wait = this.inTouch ? HEARTBEAT_MS : Math.min(250 * 2 ** this.failures, LONGEST_RETRY_MS);
    // The spread keeps a hall of tablets from all returning in the same instant.
    this.timer = setTimeout(() => this.run(), wait * (0.75 + Math.random() / 4));
  }

  /** Oldest first. A refusal at an earlier table does not hold up the hands of this one. */
  async visitSeats() {
    let refusal = null;
    for (const seat of this.outbox.seats.filter((each) => !each.lost && (each.due || this.outbox.matters(each)))) {
      try {
        await this.exchange(seat);
      } catch (error) {
        if (error instanceof Unreachable) throw error;
        if (this.outbox.matters(seat)) refusal = error;
      }
    }
    if (refusal) throw refusal;
  }

  async exchange(seat) {
    const { outbox } = this;
    const waiting = outbox.waiting.filter((operation) => operation.seat === seat.id);
    const [batch, rest] = [waiting.slice(0, BATCH), waiting.slice(BATCH)];
    const answered = outbox.operations.filter((each) => each.seat === seat.id && each.answer && !each.again);
    const request = {
      operations: batch.map((operation) => operation.body),
      after: answered.length ? answered.pop().id : null,
      waiting: countHands(rest),
      watching: seat.watching,
      previous: seat.previous,
      stamp: seat.stamp,
      phone: seat.phone,
      asleep: document.hidden,
      left: seat.id !== outbox.seat.id,
    };
    const { status, body } = await this.post("sync", request, seat.token);
    if (status === 401) return this.rejoin(seat);
    if (status !== 200) throw new Error(body.error.message);
    if (body.send_again) return this.sendAgain(seat);

    const records = batch.map((each, index) => outbox.changed(each, { answer: body.answers[index], again: false }));
    // Halfway through sending again, the server's sheet is behind the one that the device already shows.
    if (body.view && !rest.some((operation) => operation.again)) {
      records.push(outbox.changed(seat, { view: body.view, stamp: body.stamp, due: false }));
    } else if (seat.due) {
      records.push(outbox.changed(seat, { due: false }));
    }
    if (records.length) outbox.store.put(...records);
    if (rest.length) this.wanted = true;
    return outbox.tidy();
  }

  /** The laptop does not know the token: it has gone back to a backup, or it is another laptop. */
  async rejoin(seat) {
    const request = { code: seat.code, phone: seat.phone, game: seat.watching, address: location.origin };
    const { status, body } = await this.post("join", request);
    if (status === 404) return this.outbox.update(seat, { lost: true });
    if (status !== 200) throw new Error(body.error.message);
    this.outbox.update(seat, { token: body.token });
    return this.sendAgain(seat);
  }

  sendAgain(seat) {
    this.wanted = true;
    this.outbox.sendAgain(seat);
  }

  async post(route, request, token) {
    const reply = await post(`${this.origin}/table/${route}/`, request, token);
    if (reply.body.now) this.clock.hear(reply.body.now);
    return reply;
  }
}
