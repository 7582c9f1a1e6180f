// The game as the table sees it: the server's last word, with the operations still on their way laid over it.

import { apply } from "../scorer/game.js";
import { Refusal } from "../scorer/refusal.js";
import { startState } from "../scorer/state.js";

/** Adds `steps` (each entry with its hand number and what it scored) and `state` to a game from the server. */
export function project(game, operations) {
  const own = operations.filter((operation) => operation.game === game.id);
  const changed = own.reduce((soFar, operation) => ({ ...soFar, ...changesBy(soFar, operation) }), game);
  const { steps, state } = replay(changed);
  return { ...changed, steps, state: changed.summary ? asTheServerHasIt(state, changed.summary) : state };
}

/** The two scorers should never differ, but this page may be from an older release. */
function asTheServerHasIt(state, { a, b, winner, ended_by: endedBy }) {
  return { ...state, a: { ...state.a, score: a }, b: { ...state.b, score: b }, winner, ended_by: endedBy };
}

function replay({ rules, start, entries }) {
  let state = startState(start);
  let hand = state.hands;
  const steps = entries.map((entry) => {
    if (entry.kind === "hand") hand += 1;
    const before = state;
    try {
      // A blind that was legal when it was bid stands, whatever a judge has done to the score since.
      const step = apply(rules, state, { ...entry, stands: true });
      state = step.state;
      return { ...step, entry, hand, before, counts: true };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { entry, hand, before, state, counts: false };
    }
  });
  return { steps, state };
}

function changesBy(game, operation) {
  const { entries, dealing } = game;
  const places = entries.map((entry, index) => (entry.kind === "hand" ? index : -1)).filter((index) => index >= 0);
  const carried = game.start.hands || 0;
  const isNext = operation.hand === carried + places.length + 1;
  const place = places[operation.hand - carried - 1];
  const rescored = (changed) => ({
    entries: changed,
    summary: null,
    status: game.status === "finished" ? "playing" : game.status,
    confirmed: { a: false, b: false },
    stands_at: null,
  });

  switch (operation.kind) {
    case "seated":
      return { clock: started(game.clock, operation.at) };
    case "deal":
      return { dealing: { ...dealing, deal: operation } };
    case "horn":
      return { dealing: { ...dealing, horn: operation } };
    case "bids":
      return isNext ? { bids: operation } : {};
    case "hand":
      return isNext ? { ...rescored([...entries, operation.entry]), bids: null } : {};
    case "fix":
      return rescored(entries.map((entry, index) => (index === place ? operation.entry : entry)));
    case "undo": {
      const kept = entries.filter((entry, index) => index !== place && !(index > place && entry.kind === "time"));
      return { ...rescored(kept), bids: null, dealing: { ...dealing, undone: operation.hand } };
    }
    case "time":
      return entries.some(isTime) ? {} : { ...rescored([...entries, { kind: "time" }]), bids: null };
    case "resume":
      return { ...rescored(entries.filter((entry) => !isTime(entry))), dealing: { ...dealing, horn: null } };
    case "swap":
      return { ...rescored(entries.map(swapped)), bids: game.bids && swapSides(game.bids) };
    case "confirm":
      return { confirmed: { ...game.confirmed, [operation.side]: true } };
    case "dispute":
      return { status: "pending", judge_called: true };
    case "judge":
      return { judge_called: true };
    default:
      return {};
  }
}

function started(clock, at) {
  if (!clock.awaits_teams) return clock;
  const deadline = Math.min(at + clock.minutes * 60000, clock.deadline || Infinity);
  return { ...clock, awaits_teams: false, deadline };
}

function isTime(entry) {
  return entry.kind === "time";
}

function swapSides(pair) {
  return { ...pair, a: pair.b, b: pair.a };
}

function swapped(entry) {
  return entry.kind === "hand" ? swapSides(entry) : entry;
}
