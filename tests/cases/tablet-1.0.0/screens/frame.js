// The bar, the choice of screen, and the dialog in front of it.

import { connection, savedState } from "../dialogs/connection.js";
import { menu } from "../dialogs/menu.js";
import { notice } from "../dialogs/notices.js";
import { h } from "../dom.js";
import { hornHasGone, isLastHand, timeLeft } from "../game/choices.js";
import { bids } from "./bids.js";
import { books } from "./books.js";
import { join } from "./join.js";
import { button, minutesAndSeconds, name } from "./parts.js";
import { dealer, horn, seating } from "./questions.js";
import { result } from "./result.js";
import { waiting } from "./waiting.js";

const LAST_MINUTES_MS = 5 * 60000;

/** Changes whenever the passing of time alone would change the page. */
export function moment(table) {
  const { game } = table;
  const now = table.clock.now();
  const seconds = (ms) => Math.ceil(ms / 1000);
  const standsIn = game && game.stands_at && Math.max(seconds(game.stands_at - now), 0);
  return [game && seconds(timeLeft(game, now)), standsIn, savedState(table).text].join();
}

export function frame(table) {
  const [kind, draw] = screenFor(table);
  const front = table.dialog || notice(table);
  const key = [kind, table.game && table.game.id].join();
  const covered = { inert: Boolean(front), "aria-hidden": front ? true : null };
  return [
    h("header.top", covered, bar(table, kind)),
    h(`main.screen.${kind}`, { key, "data-screen": kind, ...covered }, draw(table)),
    front && h("div.veil", { key: front.draw.name + (front.side || "") }, front.draw(table, front)),
  ];
}

function screenFor(table) {
  const { seat, view, game, draft } = table;
  if (!seat || seat.lost || table.joining || view.released === "code_replaced") return ["join", join];
  if (!game) return view.released ? ["join", join] : ["waiting", waiting];
  if (game.status === "void") return ["waiting", waiting];
  if (!draft.fixing) {
    if (game.state.ended_by) return ["result", result];
    if (game.clock.awaits_teams && !game.entries.length && !game.bids) return ["seating", seating];
    if (hornHasGone(game, table.clock.now()) && !isLastHand(game)) return ["horn", horn];
    if (!game.dealing.deal) return [draft.dealer ? "left" : "dealer", dealer];
  }
  return draft.needsBids ? ["bids", bids] : ["books", books];
}

function bar(table, kind) {
  const atTable = kind !== "join";
  const game = atTable && table.game;
  const saved = savedState(table);
  const title = atTable && (table.view.event.casual ? "Spades" : table.view.table.name);
  const pill = button(h(`span.saved.${saved.tone}`, saved.text), () => table.open(connection));
  return [
    atTable
      ? button([name(title), h("span.sr-only", ": menu")], () => table.open(menu), { class: "place" })
      : h("span.place", "Spadework"),
    h("span.round", game ? subtitle(game) : atTable && name(table.view.event.name)),
    (atTable || table.outbox.waiting.length > 0) && h("div.link", { role: "status" }, pill),
    game && clock(game, table.clock.now()),
  ];
}

function subtitle({ round, rules }) {
  const length = rules.target === null ? rules.max_hands && `${rules.max_hands} hands` : `to ${rules.target}`;
  return [round, length].filter(Boolean).join(" · ");
}

function clock(game, now) {
  if (game.state.ended_by || game.status === "void") return null;
  const left = timeLeft(game, now);
  if (left === null) {
    const full = game.clock.minutes && minutesAndSeconds(game.clock.minutes * 60000);
    return full && h("span.clock.held", { role: "timer" }, h("small", "not started"), full);
  }
  const paused = Boolean(game.clock.paused_at) && left > 0;
  const tone = paused ? "held" : left < LAST_MINUTES_MS && "late";
  const text = left ? minutesAndSeconds(left) : "Time";
  return h("span.clock", { role: "timer", class: tone }, paused && h("small", "paused"), text);
}
