// A table with no game to score.

import { h } from "../dom.js";
import { heading, name, primary } from "./parts.js";

export function waiting(table) {
  const { game, view } = table;
  const [title, detail] = words(game, view);
  return [
    h("div.centre", h("p.trophy", { "aria-hidden": true }, "♠\uFE0E"), heading(title), h("p", detail)),
    view.released &&
      h(
        "div.actions",
        primary("Enter your next table’s code", () => (table.joining = { code: "" })),
      ),
  ];
}

function words(game, { event, table }) {
  if (event.champion) return [[name(event.champion), " are the champions"], "Thank you for keeping score."];
  if (event.finished) return ["The event is over", "Thank you for keeping score."];
  if (game) {
    const pairing = [name(game.teams.a.name), " v ", name(game.teams.b.name), " does not count. "];
    return ["This game is void", [pairing, game.void_because]];
  }
  return [[name(table.name), " is ready"], "The next game appears here as soon as the desk publishes it."];
}
