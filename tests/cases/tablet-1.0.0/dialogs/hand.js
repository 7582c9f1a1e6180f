// The parts of a hand that are one step away: nils and reneges.

import { h } from "../dom.js";
import { nilChoices, range } from "../game/choices.js";
import { count } from "../scorer/hand.js";
import { SIDES } from "../scorer/state.js";
import { button, choice, dialog, nilsInWords, primary, teamName } from "../screens/parts.js";

const MOST_RENEGES = 3;

export function nils(table, { side }) {
  const { game, draft } = table;
  const words = (declared) => (declared.length ? nilsInWords(declared) : "no nil");
  const option = (declared) => {
    const label = words(declared);
    return choice(label[0].toUpperCase() + label.slice(1), label === words(draft.plays[side].nils), () => {
      draft.pickNils(side, declared);
      table.close();
    });
  };
  return dialog(
    ["Nil for ", teamName(game, side)],
    [
      h("p", "With one nil, the team’s bid is the partner’s."),
      h(`div.options.of-${side}`, [...nilChoices(game.rules, draft.state, side), []].map(option)),
    ],
    button("Cancel", () => table.close()),
  );
}

export function nilBooks(table, { side }) {
  const { game, draft } = table;
  const play = draft.plays[side];
  const [nil, partner] = play.nils;
  const which = `${partner && partner.blind === nil.blind ? "first " : ""}${nil.blind ? "blind nil" : "nil"}`;
  const pick = (books) => {
    draft.pickNilBooks(side, books);
    if (draft.nilToAsk) table.open(nilBooks, { side: draft.nilToAsk, aboutSheet: true });
    else table.close();
  };
  const keys = range(0, play.books).map((books) =>
    choice([h("b", books), h("small", books ? " failed" : " made")], nil.books === books, () => pick(books), {
      "data-nil-books": books,
    }),
  );
  return dialog(
    [teamName(game, side), `: how many of their ${count(play.books, "book")} did the ${which} take?`],
    h(`div.pad.wide.of-${side}`, keys),
    button("Back", () => table.close()),
  );
}

export function reneges(table) {
  const { game, draft } = table;
  const row = (side) => {
    const play = draft.plays[side];
    const keys = range(0, Math.max(MOST_RENEGES, play.reneges + 1)).map((times) =>
      choice(times || "None", play.reneges === times, () => (play.reneges = times), { "data-reneges": times }),
    );
    const group = { role: "group", "aria-label": `${game.teams[side].name}: reneges` };
    return h("div", h("h3", teamName(game, side)), h(`div.options.counts.of-${side}`, group, keys));
  };
  return dialog(
    "Who reneged, and how often?",
    [h("p", cost(game.rules), " Enter the books as they were really taken."), h("div.sides", SIDES.map(row))],
    primary("Done", () => table.close()),
  );
}

function cost(rules) {
  if (rules.renege === "set") return "A team that reneges is set.";
  return `Each costs ${count(rules.renege_books, "book")}${rules.renege_transfers ? ", which the other team gains" : ""}.`;
}
