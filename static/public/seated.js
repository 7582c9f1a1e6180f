// Tells a team that it has a table, or that its game has moved: the number fills the screen, with a chime and a buzz.

import { Context, ignoreSilentSwitch, ring } from "../shared/chime.js";
import { follow } from "../shared/live.js";

const BUZZ_MS = [400, 150, 400, 150, 400];

const notice = document.getElementById("seated");
const gotIt = notice.querySelector("button");
const offer = document.getElementById("sound-offer");
// The table that the page was rendered with needs no alert.
let known = notice.dataset.key;
let audio = null;
let focused = null;

// A browser makes no sound, and does not buzz, until the page has been tapped.
function allowSound(event) {
  if (!Context) return;
  audio = audio || new Context();
  audio.resume().catch(() => {});
  if (!offer.contains(event.target)) return;
  ignoreSilentSwitch();
  offer.querySelector("button").textContent = "Test the sound";
  offer.querySelector("p").textContent = "Sound is on. Keep this page open and your phone awake.";
  ring(audio, BUZZ_MS);
}

const gameOf = (key) => key.split(":")[0];

function open(call, moved) {
  document.getElementById("seated-moved").hidden = !moved;
  for (const place of notice.querySelectorAll("[data-says]")) place.textContent = call[place.dataset.says];
  if (notice.hidden) focused = document.activeElement;
  notice.hidden = false;
  gotIt.focus();
  if (audio) ring(audio, BUZZ_MS);
}

function close() {
  if (notice.hidden) return;
  notice.hidden = true;
  // The stream may have replaced the link that had the focus.
  const again = [...document.links].find((link) => link.href === focused.href);
  (again || focused).focus({ preventScroll: true });
}

follow((changed, { seated, finished }) => {
  offer.hidden = !Context || Boolean(finished);
  const news = seated && seated.key !== known;
  const moved = news && gameOf(seated.key) === gameOf(known);
  if (moved || (news && !seated.under_way)) open(seated, moved);
  else if (!seated || (seated.under_way && (changed.seated || changed.score))) close();
  known = seated ? seated.key : "";
});
document.addEventListener("click", allowSound);
notice.addEventListener("click", close);
notice.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
  if (event.key === "Tab") event.preventDefault();
});
