// Keeps Games, Standings and Bracket up to date. The stream says only that something has changed, and the page
// is then fetched again, no sooner than the server says: a larger page waits longer, to spare the Wi-Fi.

import { follow } from "../shared/live.js";
import { patchPage } from "./patch.js";

const SPREAD_MS = 700; // So that a hall of phones does not ask in the same instant.
const GIVE_UP_MS = 20000;

const said = () => document.getElementById("following").dataset;
let fetchedAt = Date.now();
let heardAt = null;
let busy = false;
let stream;
let stop = () => {};

function listen() {
  if (said().stream === stream) return;
  stop();
  stream = said().stream;
  stop = follow(stream, {
    change({ mark }) {
      if (mark === said().mark && heardAt === null && !busy) return;
      heardAt = performance.now();
      plan();
    },
  });
}

function plan() {
  if (busy || heardAt === null) return;
  busy = true;
  const wait = said().wait * 1000;
  // By the wall clock, which goes on while the phone is locked.
  const left = Math.min(Math.max(fetchedAt + wait - Date.now(), 0), wait);
  setTimeout(update, left + Math.random() * SPREAD_MS);
}

async function update() {
  const heard = heardAt;
  heardAt = null;
  try {
    patchPage(await fetchPage((performance.now() - heard) / 1000));
    document.body.removeAttribute("data-behind");
  } catch (error) {
    heardAt = heardAt || heard;
    document.body.setAttribute("data-behind", "");
  }
  fetchedAt = Date.now();
  busy = false;
  listen();
  plan();
}

/** Any copy made since the change was heard will do, so many phones share one. */
async function fetchPage(age) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), GIVE_UP_MS);
  const headers = { "Cache-Control": `max-age=${age.toFixed(3)}` };
  const response = await fetch(location.href, { headers, cache: "no-store", signal: giveUp.signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A guest network's sign-in page can come in its place.
  if (!response.ok || !page.getElementById("following")) throw new Error(`The server answered ${response.status}.`);
  return page;
}

listen();
