// Whose deal and whose bid it is. Players are numbered 0 to 3: side a has the even numbers.

const COMPASS = ["North", "East", "South", "West"];

export function player(game, number) {
  const side = number % 2 ? "b" : "a";
  return { number, side, name: game.teams[side].players[number >> 1] || COMPASS[number] };
}

export function playersOf(game, side) {
  return (side === "a" ? [0, 2] : [1, 3]).map((number) => player(game, number));
}

export function hasNames(game) {
  return game.teams.a.players.length + game.teams.b.players.length > 0;
}

/** The four players clockwise, starting from the dealer of that hand. */
export function clockwise(game, hand) {
  const { dealer, left, hand: since } = game.dealing.deal;
  const seats = [dealer, left, (dealer + 2) % 4, (left + 2) % 4];
  const turns = (((hand - since) % 4) + 4) % 4;
  return seats.map((_, index) => player(game, seats[(turns + index) % 4]));
}
