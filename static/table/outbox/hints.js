// The table's stream. It only says "something changed, so sync now": without it a change is a heartbeat late.

export class Hints {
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
    this.source.addEventListener("snapshot", this.onHint);
    this.source.addEventListener("change", this.onHint);
    // The next sync that gets through opens it again.
    this.source.onerror = () => this.follow(null);
  }
}
