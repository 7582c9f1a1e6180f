// What this device remembers: its seats (one for each table it has joined) and the operations made at them.

const KEEP_SEATS_MS = 14 * 24 * 3600 * 1000;

/** A version 4 UUID. Plain http has no crypto.randomUUID. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export function countHands(operations) {
  return operations.filter((operation) => operation.body.kind === "hand").length;
}

export class Outbox {
  constructor(store) {
    this.store = store;
  }

  get settings() {
    return this.store.get("settings") || { id: "settings", type: "settings" };
  }

  get seats() {
    return this.store.all("seat");
  }

  /** The table that the device is at now. */
  get seat() {
    return this.seats.pop() || null;
  }

  get operations() {
    return this.store.all("operation");
  }

  /** Operations that the server has yet to answer, or has lost since and must be sent `again`. */
  get waiting() {
    return this.operations.filter((operation) => !operation.answer || operation.again);
  }

  /** Whether it is the current seat, or one at which something still waits. */
  matters(seat) {
    return seat.id === this.seat.id || this.waiting.some((operation) => operation.seat === seat.id);
  }

  /** A record as it is now, with some of its keys changed. It is not stored until it is put. */
  changed(record, changes) {
    return { ...record, ...this.store.get(record.id), ...changes };
  }

  update(record, changes) {
    return this.store.put(this.changed(record, changes));
  }

  /** Queue operations at the current seat, all or none. */
  add(bodies) {
    const seat = this.seat.id;
    const first = nextOrder(this.operations);
    const records = bodies.map((body, index) => {
      const id = newId();
      return { id, type: "operation", seat, order: first + index, body: { id, ...body }, answer: null };
    });
    return this.store.put(...records);
  }

  /** Sit at another table. What was meant for a table that the laptop no longer knows goes there too. */
  sit(fields) {
    const earlier = this.seats;
    const seat = { id: newId(), type: "seat", order: nextOrder(earlier), joinedAt: Date.now(), ...fields };
    const lost = new Set(earlier.filter((each) => each.lost).map((each) => each.id));
    const strays = this.operations.filter(
      ({ seat: madeAt, answer, body }) => lost.has(madeAt) && (!answer || body.game === seat.watching),
    );
    return this.store.put(
      seat,
      ...earlier.map((each) => this.changed(each, { due: true })),
      ...strays.map((operation) => this.changed(operation, { seat: seat.id, again: Boolean(operation.answer) })),
    );
  }

  /** The laptop has gone back to a backup: send this seat's operations again, and check the other seats. */
  sendAgain(seat) {
    const answered = this.operations.filter((operation) => operation.seat === seat.id && operation.answer);
    return this.store.put(
      ...answered.map((operation) => this.changed(operation, { again: true })),
      ...this.seats.map((each) => this.changed(each, { due: true })),
    );
  }

  /** Forget earlier seats whose event is over, once nothing waits at them. */
  tidy() {
    const done = this.seats.filter((seat) => {
      const over = seat.view.event.finished || Date.now() - seat.joinedAt > KEEP_SEATS_MS;
      return over && !this.matters(seat);
    });
    const theirs = this.operations.filter((operation) => done.some((seat) => seat.id === operation.seat));
    if (done.length) this.store.remove(...done, ...theirs);
  }
}

function nextOrder(records) {
  return records.length ? records[records.length - 1].order + 1 : 1;
}
