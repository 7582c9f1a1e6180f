// The books, and what the hand will score before it is saved.

import { misdeal } from "../dialogs/asks.js";
import { fouls, nilBooks, reneges } from "../dialogs/hand.js";
import { h } from "../dom.js";
import { range } from "../game/choices.js";
import { clockwise } from "../game/dealing.js";
import { bidsItself } from "../scorer/bids.js";
import { count } from "../scorer/hand.js";
import { BOOKS, SIDES } from "../scorer/state.js";
import { handLabel, wayBack } from "./bids.js";
import { button, choice, heading, name, outcome, primary, teamName } from "./parts.js";
import { actions, prompt, scores } from "./scores.js";

/** @type {(table: Playing) => Content} */
export function books(table) {
  const { game, draft } = table;
  const { step } = draft;
  const keys = range(0, BOOKS).map((taken) => {
    const label = [h("b", taken), h("small", ` leaves ${BOOKS - taken}`)];
    return choice(label, draft.plays.a.books === taken, () => pick(table, taken), { "data-books": taken });
  });
  const title = heading(handLabel(table), ": ", h("span.roomy", "how many "), "books for ", teamName(game, "a"), "?");
  const preview = step ? SIDES.map((side) => outcome(game, step, side)) : h("p.placeholder", placeholder(table));
  return [
    scores(table),
    prompt(title, aside(table)),
    h("div.pad.wide.of-a", { role: "group", "aria-label": `${game.teams.a.name}: books` }, keys),
    h(
      "div.pair.preview",
      { role: "group", "aria-label": "What the hand scores", "aria-live": "polite", tabindex: 0 },
      preview,
    ),
    actions(table, extras(table), save(table, step)),
  ];
}

/** @type {(table: Playing, taken: number) => void} */
function pick(table, taken) {
  table.draft.pickBooks(taken);
  askNil(table);
}

/** @type {(table: Playing) => void} */
function askNil(table) {
  const side = table.draft.nilToAsk;
  if (side) table.open(nilBooks, { side, aboutSheet: true });
}

/** @type {(table: Playing) => string} */
function placeholder({ game, draft }) {
  if (bidsItself(game.rules, draft.state)) return "The first hand bids itself. Play it, then tap the books.";
  return "The bids are locked. Play the hand, then tap the books.";
}

/** @type {(table: Playing) => Content} */
function aside({ game, draft }) {
  if (draft.fixing || !game.dealing.deal) return null;
  const [dealer] = clockwise(game, draft.number);
  return [name(dealer.name), game.bids ? " dealt" : " deals"];
}

/** @type {(table: Playing) => Content} */
function extras(table) {
  const { game, draft } = table;
  const called = draft.plays.a.reneges + draft.plays.b.reneges;
  const fouled = SIDES.some((side) => draft.foulBooks(side) > 0);
  const selfBid = bidsItself(game.rules, draft.state);
  return [
    !draft.fixing && wayBack(table),
    button(called ? count(called, "renege") : "Renege…", () => table.open(reneges, { aboutSheet: true }), {
      class: called > 0 && "danger",
    }),
    (fouled || game.rules.usual_foul_books !== null) &&
      button("Foul…", () => table.open(fouls, { aboutSheet: true }), { class: fouled && "danger" }),
    !draft.fixing && selfBid && button("Misdeal…", () => table.open(misdeal, { aboutSheet: true })),
    draft.fixing && !selfBid && button("Bids…", () => (draft.changingBids = true)),
    draft.fixing && button("Cancel", () => table.stopFixing()),
  ];
}

/** @type {(table: Playing, step: Step | null) => Content} */
function save(table, step) {
  const { draft } = table;
  if (!step && draft.plays.a.books !== null) return primary("Next: the nil", () => askNil(table));
  const label = [draft.fixing ? "Save the fix" : "Save hand", step && step.state.ended_by && " and end the game"];
  return primary(label, () => table.saveHand(), { disabled: !step });
}
