// Chimes and buzzes once for each new thing that needs the staff, whichever page is open.

import { ignoreSilentSwitch, ring } from "../shared/chime.js";
import { areNews, markAsStaff } from "../shared/needs.js";

let audio = null;

function check() {
  const keys = document.getElementById("needs")?.dataset.keys.split(" ").filter(Boolean) ?? [];
  if (areNews(keys)) ring((audio ??= new AudioContext()));
}

// An iPhone needs a tap on each new page before it makes any sound, and again after it has been locked.
function allowSound({ target }) {
  if (!document.body.hasAttribute("data-muted") && audio?.state === "running") return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
  document.body.removeAttribute("data-muted");
  if (target.id !== "sound") return;
  ignoreSilentSwitch();
  ring(audio);
}

function offerSound() {
  const allowed = audio ? audio.state === "running" : navigator.userActivation?.hasBeenActive;
  document.body.toggleAttribute("data-muted", !allowed);
}

document.addEventListener("click", allowSound);
document.addEventListener("visibilitychange", offerSound);
document.addEventListener("refreshed", check);
offerSound();
check();
const slug = document.getElementById("needs")?.dataset.event;
if (slug) markAsStaff(slug);
