// What needs the staff, on a phone that is signed in to the desk: also while it keeps score, or shows My team.

import { Context, ring } from "./chime.js";

const HEARD = "needs heard";
const MOST_KEPT = 500;
const ASK_EVERY_MS = 4000;

/** @type {(slug: string) => string} */
const markOf = (slug) => `spadework.staff.v1.${slug}`;

/**
 * Only a browser that has shown an event's desk asks what it needs.
 * @type {(slug: string) => void}
 */
export function markAsStaff(slug) {
  localStorage.setItem(markOf(slug), "yes");
}

/**
 * Whether this tab has yet to sound for any of these needs. It then counts them as heard.
 * @type {(keys: string[]) => boolean}
 */
export function areNews(keys) {
  const heard = JSON.parse(sessionStorage.getItem(HEARD) || "[]");
  const fresh = keys.filter((key) => !heard.includes(key));
  if (fresh.length) sessionStorage.setItem(HEARD, JSON.stringify([...heard, ...fresh].slice(-Math.max(MOST_KEPT, keys.length))));
  return fresh.length > 0;
}

/**
 * For a page outside the desk: keeps a strip at its top. `eventOf` gives the slug of the event on show, if any.
 * With `always`, it stays while nothing is needed, as the way back to the desk.
 * @type {(eventOf: () => string | null, always?: boolean) => void}
 */
export function watchNeeds(eventOf, always = false) {
  const strip = Object.assign(document.createElement("a"), { id: "desk-needs" });
  /** @type {AudioContext | null} */
  let audio = null;
  const staffed = () => {
    try {
      const slug = eventOf();
      return slug && localStorage.getItem(markOf(slug)) ? slug : null;
    } catch (error) {
      return null;
    }
  };
  async function ask() {
    const slug = staffed();
    const needs = slug && !document.hidden && (await fetchNeeds(slug));
    // With the laptop out of reach, following the link would lose the page.
    if (!needs || !(always || needs.keys.length)) return strip.remove();
    strip.href = needs.link;
    strip.className = needs.keys.length ? "" : "calm";
    if (strip.textContent !== needs.text) strip.textContent = needs.text;
    if (!strip.isConnected) document.body.prepend(strip);
    return areNews(needs.keys) && ring(audio);
  }
  document.addEventListener("click", () => {
    if (!audio && Context && staffed()) audio = new Context();
    if (audio) audio.resume().catch(() => {});
  });
  document.addEventListener("visibilitychange", ask);
  setInterval(ask, ASK_EVERY_MS);
  ask();
}

/** @type {(slug: string) => Promise<{keys: string[], text: string, link: string} | null>} */
async function fetchNeeds(slug) {
  try {
    const response = await fetch(`/desk/${slug}/needs/`, { redirect: "manual" });
    // It has been signed out, or is no longer on the staff.
    if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) localStorage.removeItem(markOf(slug));
    return response.ok ? await response.json() : null;
  } catch (error) {
    return null;
  }
}
