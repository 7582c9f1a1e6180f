// The small pieces that several screens share.

import { h } from "../dom.js";
import { sentence } from "../scorer/hand.js";

export function points(number) {
  return number < 0 ? `−${-number}` : String(number);
}

export function signed(number) {
  return number > 0 ? `+${number}` : points(number);
}

export function minutesAndSeconds(ms) {
  const seconds = Math.ceil(ms / 1000);
  const twoDigits = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 100 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${lead}:${twoDigits(seconds % 60)}`;
}

export function name(text, side) {
  return h("bdi", { class: side && `side-${side}` }, text);
}

export function teamName(game, side) {
  return name(game.teams[side].name, side);
}

export function heading(...children) {
  return h("h1", { tabindex: -1 }, children);
}

export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function primary(label, onclick, attributes = {}) {
  return button(label, onclick, { class: "primary", ...attributes });
}

/** One of a set of buttons, of which the chosen one is filled in. */
export function choice(label, chosen, onclick, attributes = {}) {
  return button(label, onclick, { class: "key", "aria-pressed": chosen, ...attributes });
}

export function explanation(scored) {
  return scored.lines.map((line) => [
    h(
      "span",
      { class: line.points < 0 && "loss" },
      sentence(line)
        .replace(": -", ": −")
        .replace(/^(\d+) /, "$1\u00A0"),
    ),
    " ",
  ]);
}

/** What a hand does to one side's score, and why. */
export function outcome(game, step, side) {
  return h(
    `div.outcome.of-${side}`,
    h("span.sr-only", game.teams[side].name, ": "),
    h("strong.num", signed(step.scored[side].points), " → ", points(step.state[side].score)),
    h("p", explanation(step.scored[side])),
  );
}

export function nilsInWords(nils) {
  const blind = nils.filter((nil) => nil.blind).length;
  if (nils.length === 1) return blind ? "blind nil" : "nil";
  return ["both nil", "nil and blind nil", "both blind nil"][blind];
}

export function bidInWords({ bid, blind, nils }) {
  if (nils.length === 2) return nilsInWords(nils);
  if (nils.length === 1) return bid === null ? nilsInWords(nils) : `${bid} + ${nilsInWords(nils)}`;
  return bid === null ? "" : `${blind ? "blind" : "bid"} ${bid}`;
}

export function dialog(title, body, buttons, kind = "") {
  return h(
    "div.dialog",
    { role: "dialog", "aria-modal": true, "aria-labelledby": "dialog-title", class: kind },
    h("h2", { id: "dialog-title", tabindex: -1 }, title),
    h("div.dialog-body", { tabindex: kind === "tall" ? 0 : null }, body),
    h("div.dialog-buttons", buttons),
  );
}
