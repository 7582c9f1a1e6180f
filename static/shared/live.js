// The page's one stream from the server, and the server's time.
//
// follow(url, {change(changed, all), touch(inTouch)}) is the whole interface. Without any script, an element
// with data-live="URL" gets a `revision` event on each change, and body has data-out-of-touch while the
// stream is down. data-revision on that element says what the page was drawn from, which saves one fetch.

const SILENCE_MS = 25_000; // The server sends a heartbeat every ten seconds.
const LONGEST_WAIT_MS = 4000;

let offset = Number(document.querySelector("[data-server-now]")?.dataset.serverNow ?? Date.now()) - Date.now();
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
  followers = new Set();
  pieces = null;
  failures = 0;

  constructor(url) {
    this.url = url;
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
    this.source?.close();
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
    this.pieces ??= {};
    for (const [name, piece] of Object.entries(changed)) {
      if (piece === null) delete this.pieces[name];
      else this.pieces[name] = piece;
    }
    this.setTouch(true);
    if (Object.keys(changed).length === 0) return;
    for (const follower of this.followers) follower.change?.(changed, this.pieces);
  }

  differences(snapshot) {
    const changed = {};
    for (const name of Object.keys({ ...this.pieces, ...snapshot })) {
      const piece = snapshot[name] ?? null;
      if (JSON.stringify(piece) !== JSON.stringify(this.pieces?.[name])) changed[name] = piece;
    }
    return changed;
  }

  setTouch(inTouch) {
    if (inTouch === this.inTouch) return;
    this.inTouch = inTouch;
    document.body.toggleAttribute("data-out-of-touch", !inTouch);
    for (const follower of this.followers) follower.touch?.(inTouch);
  }
}

/**
 * Follow a stream, and return a function that stops. A browser allows six connections to a host, so a
 * page has one stream: following another address ends the first.
 */
export function follow(url, handlers) {
  if (stream?.url !== url) {
    stream?.close();
    stream = new Stream(url);
  }
  const followed = stream;
  followed.followers.add(handlers);
  if (followed.pieces) handlers.change?.(followed.pieces, followed.pieces);
  return () => {
    followed.followers.delete(handlers);
    if (followed.followers.size > 0 || stream !== followed) return;
    followed.close();
    stream = null;
  };
}

document.addEventListener("visibilitychange", () => stream?.open());
addEventListener("online", () => stream?.open());
addEventListener("pagehide", () => stream?.close());
addEventListener("pageshow", (event) => event.persisted && stream?.open());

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
