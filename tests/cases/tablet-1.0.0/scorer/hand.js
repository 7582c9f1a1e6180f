// What one hand is worth to each side, line by line.

import { bidsItself, checkHand } from "./bids.js";
import { bySide, nilBooks, other, playOf } from "./state.js";

const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"];

/** Score a hand played from `state`, or refuse it. Each side gets {lines, points, bags, wasSet}. */
export function scoreHand(rules, state, hand) {
  checkHand(rules, state, hand);
  return bySide((side) => scoreSide(rules, state, hand, side));
}

export function sentence({ text, points }) {
  return points ? `${text}: ${points > 0 ? "+" : ""}${points}.` : `${text}.`;
}

export function count(number, thing) {
  return number === 1 ? `1 ${thing}` : `${number} ${thing}s`;
}

function line(kind, text, points = 0) {
  // Adding 0 turns JavaScript's negative zero into zero.
  return { kind, text, points: points + 0 };
}

function scoreSide(rules, state, hand, side) {
  const play = playOf(hand, side);
  const opponents = playOf(hand, other(side));
  const { books, lines } = afterReneges(rules, play, opponents);
  const selfBid = bidsItself(rules, state);
  const bid = selfBid ? Math.max(books, rules.min_bid) : bidAsScored(rules, play);

  const lostToNils = rules.failed_nil_books === "help" ? 0 : nilBooks(play);
  const counted = Math.max(books - lostToNils, 0);
  let made = counted >= bid;
  if (rules.renege === "set" && (play.reneges || opponents.reneges)) made = !play.reneges;

  if (play.nils.length < 2 || !made) {
    const text = contract(play, bid, counted, selfBid);
    const tenBid = selfBid ? null : tenBidValue(rules, bid);
    lines.push(made ? madeLine(rules, text, bid, tenBid, play) : setLine(rules, text, bid, tenBid));
  }
  lines.push(...play.nils.map((nil) => nilLine(rules, nil)));

  let newBags = rules.failed_nil_books === "bags" ? lostToNils : 0;
  if (made && !selfBid) {
    newBags += Math.max((rules.renege_moves_bags ? counted : play.books - lostToNils) - bid, 0);
  }
  const bagged = addBags(rules, state[side].bags, newBags);
  lines.push(...bagged.lines);
  return { lines, bags: bagged.bags, points: lines.reduce((sum, each) => sum + each.points, 0), wasSet: !made };
}

function afterReneges(rules, play, opponents) {
  const lines = [];
  if (rules.renege === "set") {
    if (play.reneges) lines.push(line("renege", "A renege is a set"));
    else if (opponents.reneges) lines.push(line("renege", "The other team reneged, so the bid is made"));
    return { books: play.books, lines };
  }
  const lost = Math.min(play.reneges * rules.renege_books, play.books);
  const gained = rules.renege_transfers ? Math.min(opponents.reneges * rules.renege_books, opponents.books) : 0;
  if (play.reneges) lines.push(line("renege", `${count(play.reneges, "renege")}: ${count(lost, "book")} lost`));
  if (gained) lines.push(line("renege", `The other team reneged: ${count(gained, "book")} gained`));
  return { books: play.books - lost + gained, lines };
}

function bidAsScored(rules, play) {
  return rules.bids_over_ten_count_as_ten && rules.ten_bid_points !== null ? Math.min(play.bid, 10) : play.bid;
}

function tenBidValue(rules, bid) {
  if (rules.ten_bid_points === null || bid < 10) return null;
  return rules.ten_bid_points + (bid - 10) * rules.ten_bid_extra;
}

function contract(play, bid, counted, selfBid) {
  const took = `took ${play.books}${counted === play.books ? "" : `, counts as ${counted}`}`;
  if (selfBid) return `First hand, ${took}${counted < bid ? `, under the lowest bid of ${bid}` : ""}`;
  return `${play.blind ? "Blind" : "Bid"} ${play.bid}${bid === play.bid ? "" : " (as 10)"}, ${took}`;
}

function madeLine(rules, text, bid, tenBid, play) {
  if (tenBid === null) return line("made", text, bid * (play.blind ? 20 : 10));
  if (!play.blind) return line("made", text, tenBid);
  return line("made", text, rules.blind_doubles_ten_bid ? 2 * tenBid : Math.max(20 * bid, tenBid));
}

function setLine(rules, text, bid, tenBid) {
  const flat = tenBid === null ? null : rules.ten_bid_set_points;
  return line("set", `${text}, set`, -(flat === null ? rules.set_points * bid : flat));
}

function nilLine(rules, nil) {
  const name = nil.blind ? "Blind nil" : "Nil";
  const points = nil.blind ? rules.blind_nil_points : rules.nil_points;
  if (nil.books) return line("failed_nil", `${name} took ${count(nil.books, "book")}`, -points);
  return line("nil", `${name} made`, points);
}

function addBags(rules, before, added) {
  const bags = before + added;
  const lines = added ? [line("bags", count(added, "bag"), added * rules.overbook_points)] : [];
  const limit = rules.bag_limit;
  if (limit === null || bags < limit) return { bags, lines };
  const times = rules.bags_carry ? Math.floor(bags / limit) : 1;
  let text = limit <= ORDINALS.length ? `${ORDINALS[limit - 1]} bag` : `${limit} bags reached`;
  if (times > 1) text += times === 2 ? ", twice" : `, ${times} times`;
  lines.push(line("bag_penalty", text, -times * rules.bag_penalty));
  return { bags: rules.bags_carry ? bags % limit : 0, lines };
}
