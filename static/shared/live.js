// The page's one stream from the server, and the server's time.
//
// follow(url, {change(changed, all), touch(inTouch)}) is the whole interface. Without any script, an element
// with data-live="URL" gets a `revision` event on each change, and body has data-out-of-touch while the
// stream is down. data-revision on that element says what the page was drawn from, which saves one fetch.

const SILENCE_MS = 25000; // The server sends a heartbeat every ten seconds.
const LONGEST_WAIT_MS = 4000;

const stamped = document.querySelector("[data-server-now]");
let offset = stamped ? Number(stamped.dataset.serverNow) - Date.now() : 0;
let stream = null;

/** The server's time, in milliseconds since 1970. */
export function serverNow() {
  return Date.now() + offset;
}

// A message can only be late, so the largest offset is the truest, unless a clock has been set.
function hearTime(now, { afresh }) {
  const heard = now - Date.now();
  if (afresh || heard > offset || heard < offset - 2000) offset = heard;
}

class Stream {
  constructor(url) {
    this.url = url;
    this.followers = new Set();
    this.pieces = null;
    this.failures = 0;
    this.open();
  }

  open() {
    this.close();
    if (document.hidden) return;
    this.source = new EventSource(this.url);
    this.source.onerror = () => this.lose();
    for (const kind of ["snapshot", "change", "beat"]) {
      this.source.addEventListener(kind, (message) => this.hear(kind, JSON.parse(message.data)));
    }
    this.timer = setTimeout(() => this.lose(), SILENCE_MS);
  }

  close() {
    clearTimeout(this.timer);
    if (this.source) this.source.close();
    this.source = null;
  }

  // The browser's own retry gives up for good on an error page, so this does it instead.
  lose() {
    this.close();
    this.setTouch(false);
    const wait = Math.min(500 * 2 ** this.failures++, LONGEST_WAIT_MS);
    this.timer = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
  }

  hear(kind, { now, pieces }) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lose(), SILENCE_MS);
    this.failures = 0;
    hearTime(now, { afresh: kind === "snapshot" });
    const changed = kind === "snapshot" ? this.differences(pieces) : pieces;
    this.pieces = this.pieces || {};
    for (const [name, piece] of Object.entries(changed)) {
      if (piece === null) delete this.pieces[name];
      else this.pieces[name] = piece;
    }
    this.setTouch(true);
    if (Object.keys(changed).length === 0) return;
    for (const follower of this.followers) follower.change(changed, this.pieces);
  }

  differences(snapshot) {
    const changed = {};
    const held = { ...this.pieces };
    for (const name of Object.keys({ ...held, ...snapshot })) {
      const piece = name in snapshot ? snapshot[name] : null;
      if (JSON.stringify(piece) !== JSON.stringify(held[name])) changed[name] = piece;
    }
    return changed;
  }

  setTouch(inTouch) {
    if (inTouch === this.inTouch) return;
    this.inTouch = inTouch;
    document.body.toggleAttribute("data-out-of-touch", !inTouch);
    for (const follower of this.followers) follower.touch(inTouch);
  }
}

/**
 * Follow a stream, and return a function that stops. A browser allows six connections to a host, so a
 * page has one stream: following another address ends the first.
 */
export function follow(url, handlers) {
  if (!stream || stream.url !== url) {
    if (stream) stream.close();
    stream = new Stream(url);
  }
  const followed = stream;
  const follower = { change() {}, touch() {}, ...handlers };
  followed.followers.add(follower);
  if (followed.pieces) follower.change(followed.pieces, followed.pieces);
  return () => {
    followed.followers.delete(follower);
    if (followed.followers.size > 0 || stream !== followed) return;
    followed.close();
    stream = null;
  };
}

const reopen = () => stream && stream.open();
document.addEventListener("visibilitychange", reopen);
addEventListener("online", reopen);
addEventListener("pagehide", () => stream && stream.close());
addEventListener("pageshow", (event) => event.persisted && reopen());

function announce(revision, { unlessDrawn }) {
  for (const element of document.querySelectorAll("[data-live]")) {
    if (unlessDrawn && element.dataset.revision === String(revision)) continue;
    element.dispatchEvent(new CustomEvent("revision", { detail: { revision } }));
  }
}

const watcher = document.querySelector("[data-live]");
if (watcher) {
  let first = true;
  follow(watcher.dataset.live, {
    change({ revision }) {
      announce(revision, { unlessDrawn: first });
      first = false;
    },
  });
}
