// The server's time, whatever this device's own clock says.

const TICK_MS = 250;
const WORTH_STORING_MS = 1000;
const A_JUMP_MS = 30000;

export class ServerClock {
  constructor(outbox, onTick) {
    this.outbox = outbox;
    this.last = null;
    document.addEventListener("visibilitychange", () => (this.last = null));
    setInterval(() => {
      this.noticeJump();
      onTick();
    }, TICK_MS);
  }

  get offset() {
    return this.outbox.settings.offset || 0;
  }

  now() {
    return Date.now() + this.offset;
  }

  hear(serverNow) {
    this.last = null;
    const offset = serverNow - Date.now();
    if (Math.abs(offset - this.offset) > WORTH_STORING_MS) this.outbox.update(this.outbox.settings, { offset });
  }

  // Time never runs backwards, so that is the device's clock being set. A jump forwards could as well
  // be sleep, which also stops performance.now(), and is left for the next sync to put right.
  noticeJump() {
    const drift = Date.now() - performance.now();
    if (this.last !== null && drift < this.last - A_JUMP_MS) {
      this.outbox.update(this.outbox.settings, { offset: Math.round(this.offset + this.last - drift) });
    }
    this.last = drift;
  }
}
