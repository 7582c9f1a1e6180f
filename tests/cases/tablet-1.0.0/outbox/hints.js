// The table's stream. It only says "something changed, so sync now": without it a change is a heartbeat late.

export class Hints {
  /** `onHint` is given the revision of the table's last-written game, if that is what changed. */
  constructor(onHint) {
    this.onHint = onHint;
    this.source = null;
    this.url = null;
  }

  /** Listen to this address, or to none if it is null. */
  follow(url) {
    if (url === this.url) return;
    if (this.source) this.source.close();
    this.url = url;
    this.source = url && new EventSource(url);
    if (!this.source) return;
    this.source.addEventListener("snapshot", () => this.onHint());
    this.source.addEventListener("change", (message) => this.onHint(JSON.parse(message.data).pieces.written));
    // The next sync that gets through opens it again.
    this.source.onerror = () => this.follow(null);
  }
}
