"""A worked example for each setting. Every figure and verdict in one comes from the real scorer."""

from dataclasses import dataclass, replace

from scoring import GameState, Hand, Nil, Penalty, Play, Refusal, Rules, Tally, apply, score_hand
from scoring.rules import BOOKS
from tournament.domain.words import count

_NEW_GAME = GameState()


def examples(rules: Rules) -> dict[str, str]:
    table = _Example(replace(rules, first_hand_bids_itself=False, first_hand_min_books=None))
    scores = _bids(table) | _bags(table) | _blinds(table) | _reneges(table)
    return scores | _endings(table) | _first_hand(_Example(rules), table.bid)


@dataclass(frozen=True)
class _Example:
    """Plays side a's half of a hand against opponents who make a legal bid and take the other books."""

    rules: Rules

    @property
    def bid(self) -> int:
        return self.at_least(max(5, (self.rules.min_total_bid or 0) - self.rules.bids()[-1]))

    def at_least(self, wanted: int) -> int:
        """The lowest legal bid of `wanted` or more, or else the highest legal bid."""
        bids = self.rules.bids()
        return next((bid for bid in bids if bid >= wanted), bids[-1])

    def play(self, over: int = 0) -> Play:
        """A play with an ordinary bid, made with `over` extra books (negative for a set)."""
        return Play(min(max(self.bid + over, 0), BOOKS), self.bid)

    def hand(self, play: Play | Hand) -> Hand:
        if isinstance(play, Hand):
            return play
        if play.bid is None:
            return Hand(play, Play(BOOKS - play.books))
        needed = (self.rules.min_total_bid or 0) - play.bid
        return Hand(play, Play(BOOKS - play.books, self.at_least(max(min(BOOKS - play.books, 6), needed))))

    def scored(self, play: Play | Hand, state: GameState = _NEW_GAME, *, theirs: bool = False) -> str:
        try:
            scored = score_hand(self.rules, state, self.hand(play))
        except Refusal as refusal:
            return refusal.message
        return (scored.b if theirs else scored.a).explanation

    def ending(self, play: Play | Hand, state: GameState = _NEW_GAME) -> str:
        try:
            after = apply(self.rules, state, self.hand(play)).state
        except Refusal as refusal:
            return refusal.message
        verdict = {"a": "The team wins.", "b": "The team loses.", None: "Play goes on."}[after.winner]
        return f"{self.scored(play, state)} Now {after.a.score} to {after.b.score}. {verdict}"


def _endings(table: _Example) -> dict[str, str]:
    rules, made, missed = table.rules, table.play(), table.play(-1)
    target, higher = rules.target or 500, table.at_least(table.bid + 2)
    near, low = max(target - 40, 0), (-200 if rules.floor is None else rules.floor) + 30
    lead = min(near, 100)
    hands, horn = rules.max_hands or 4, max((rules.min_hands or 3) - 1, 1)
    sets, running = (rules.sets_to_lose or 2) - 1, (rules.sets_in_a_row_to_lose or 2) - 1
    reneges = (rules.reneges_to_lose or 2) - 1
    endings: dict[str, tuple[str, Play | Hand, GameState]] = {
        "target": (f"On {near}.", made, GameState(Tally(near))),
        "max_hands": (f"Hand {hands}, on {lead}.", made, GameState(Tally(lead), hands=hands - 1)),
        "sets_to_lose": (f"Set number {sets + 1} in all.", missed, GameState(Tally(lead, sets=sets))),
        "sets_in_a_row_to_lose": (
            f"Set number {running + 1} in a row, and number {running + 1} in all.",
            missed,
            GameState(Tally(lead, sets=running, sets_in_a_row=running)),
        ),
        "floor": (f"On {low}.", missed, GameState(Tally(low))),
        "boston_wins": ("All 13 books.", table.play(BOOKS), _NEW_GAME),
        "boston_must_be_bid": ("All 13 books.", table.play(BOOKS), _NEW_GAME),
        "reneges_to_lose": (
            f"Renege number {reneges + 1}.",
            replace(table.play(1), reneges=1),
            GameState(Tally(min(target - 1, 100), reneges=reneges)),
        ),
        "both_at_target": (
            f"On {target - 50} to {target - 10}, against a bid of {table.bid}.",
            Hand(Play(higher, higher), Play(BOOKS - higher, table.bid)),
            GameState(Tally(target - 50), Tally(target - 10), hands=5),
        ),
        "min_hands": (
            f"Time is up, and hand {horn} was dealt.",
            table.play(2),
            GameState(Tally(50), hands=horn - 1, time_called=True),
        ),
    }
    return {name: f"{scene} {table.ending(play, state)}" for name, (scene, play, state) in endings.items()}


def _first_hand(first: _Example, bid: int) -> dict[str, str]:
    rules, itself = first.rules, first.rules.first_hand_bids_itself
    under, few = max(rules.min_bid - 1, 0), max((rules.first_hand_min_books or 4) - 1, 0)
    too_few = first.ending(Play(few, None if itself else bid))
    return {
        "first_hand_bids_itself": f"7 books on the first hand, with no bid. {first.scored(Play(7))}",
        "first_hand_set_loses": first.ending(Play(under)) if itself else "No hand bids itself.",
        "first_hand_min_books": f"{count(few, 'book')} on the first hand. {too_few}",
    }


def _bids(table: _Example) -> dict[str, str]:
    rules = table.rules
    under, over, each = max(rules.min_bid - 1, 0), min(rules.max_bid + 1, BOOKS), max(rules.min_bid, 5)
    barred = 9 if rules.barred_bid is None else rules.barred_bid
    return {
        "min_bid": f"A team bids {under}. {table.scored(Play(under, under))}",
        "max_bid": f"A team bids {over}. {table.scored(Play(over, over))}",
        "barred_bid": f"A team bids {barred}. {table.scored(Play(barred, barred))}",
        "min_total_bid": f"Both teams bid {each}. {table.scored(Hand(Play(7, each), Play(6, each)))}",
        "set_points": table.scored(table.play(-1)),
        "ten_bid_points": table.scored(Play(10, 10)),
        "ten_bid_extra": table.scored(Play(11, 11)),
        "bids_over_ten_count_as_ten": table.scored(Play(10, 11)),
        "ten_bid_set_points": table.scored(Play(9, 10)),
        "thirteen_bid_points": table.scored(Play(BOOKS, BOOKS)),
        "boston_points": table.scored(table.play(BOOKS)),
        "double_bid_is_set": table.scored(table.play(table.bid)),
    }


def _bags(table: _Example) -> dict[str, str]:
    held = max((table.rules.bag_limit or 10) - 2, 0)
    state, scene = GameState(Tally(bags=held)), f"Holding {count(held, 'bag')}."
    left = score_hand(table.rules, state, table.hand(table.play(4))).a.bags
    return {
        "overbook_points": table.scored(table.play(2)),
        "bag_limit": f"{scene} {table.scored(table.play(2), state)}",
        "bag_penalty": f"{scene} {table.scored(table.play(3), state)}",
        "bags_carry": f"{scene} {table.scored(table.play(4), state)} That leaves {count(left, 'bag')}.",
    }


def _blinds(table: _Example) -> dict[str, str]:
    rules = table.rules
    behind = GameState(b=Tally(rules.blind_deficit))
    lowest = max(rules.blind_min_bid or 6, table.bid if rules.min_total_bid else rules.min_bid)
    blind, blind_nil = Play(lowest, lowest, blind=True), replace(table.play(), nils=(Nil(blind=True),))
    any_blind = blind_nil if rules.blind_min_bid is None and rules.blind_nil_points is not None else blind
    failed = replace(table.play(1), nils=(Nil(2, blind=rules.nil_points is None),))
    no_nil = rules.nil_points is None and rules.blind_nil_points is None
    over, missed = min(rules.blind_max_bid + 1, BOOKS), max(rules.blind_min_bid or 6, table.bid)
    nil = table.scored(replace(table.play(), nils=(Nil(),)))
    return {
        "blind_min_bid": table.scored(blind, behind),
        "blind_deficit": f"Going blind from 50 behind. {table.scored(any_blind, GameState(b=Tally(50)))}",
        "blind_doubles_ten_bid": table.scored(Play(10, 10, blind=True), behind),
        "blind_max_bid": table.scored(Play(over, over, blind=True), behind),
        "blind_set_points": table.scored(Play(missed - 1, missed, blind=True), behind),
        "blind_thirteen_points": table.scored(Play(BOOKS, BOOKS, blind=True), behind),
        "nil_points": nil,
        "blind_nil_points": table.scored(blind_nil, behind),
        "failed_nil_books": nil if no_nil else table.scored(failed, behind),
    }


def _reneges(table: _Example) -> dict[str, str]:
    rules = table.rules
    close, clear = (replace(table.play(over), reneges=1) for over in (1, 4))
    foul = "A judge can still take books, and says how many."
    penalty = "The judge's penalty form starts empty."
    if rules.usual_foul_books:
        foul = table.scored(replace(table.play(1), foul_books=rules.usual_foul_books))
    if rules.cheating_points is not None:
        after = apply(rules, GameState(Tally(200)), Penalty("a", rules.cheating_points)).state
        penalty = f"A team on 200 is caught, and drops to {after.a.score}."
    return {
        "renege": table.scored(close),
        "renege_books": table.scored(close),
        "renege_transfers": f"Facing a renege. {table.scored(close, theirs=True)}",
        "renege_moves_bags": table.scored(clear),
        "cheating_points": penalty,
        "usual_foul_books": foul,
    }
