"""What a table's device sends, read into checked values. docs/tablet.md describes it.

An outbox can outlive an upgrade, so whatever is read here must be read by every later release.
"""

import json
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

import scoring
from scoring import SIDES, Hand, Refusal, Side
from scoring.refusals import shown

VERSION = 1
MOST_OPERATIONS = 50
LONGEST_OPERATION = 4000
DEEPEST = 12
MOST_BYTES = 128 * 1024

NEEDS = {
    "seated": ("at",),
    "deal": ("hand", "dealer", "left"),
    "bids": ("hand", "a", "b", "scores"),
    "hand": ("hand", "entry", "scores"),
    "fix": ("hand", "entry", "replaces", "scores"),
    "undo": ("hand", "replaces"),
    "swap": ("hand", "replaces"),
    "horn": ("hand", "deadline"),
    "time": ("hand", "deadline"),
    "resume": (),
    "confirm": ("side", "scores"),
    "dispute": ("side",),
    "judge": ("at",),
}
"""Each kind of operation, and the keys that it has besides `id`, `kind` and `game`."""

_NO_HAND = Hand(scoring.Play(0), scoring.Play(0))
_LATEST_MS = 10**14


@dataclass(frozen=True)
class Operation:
    """The fields that a kind does not need keep their defaults."""

    id: UUID
    kind: str
    game: UUID
    at: int = 0
    """When it was made, in milliseconds by the device's reckoning of the server's clock."""
    hand: int = 0
    entry: Hand = _NO_HAND
    """For `bids`, a hand with no books."""
    replaces: Hand = _NO_HAND
    """The hand as the device saw it. Content names a version better than an id: two devices can agree."""
    scores: tuple[int, int] = (0, 0)
    """As the device had them: before the hand, or at the end."""
    deadline: int = 0
    side: Side = "a"
    dealer: int = 0
    left: int = 1
    misdeal: bool = False
    teams: tuple[str, ...] = ()
    """Their names, so that the desk can tell whose a hand was even if its game has gone."""


@dataclass(frozen=True)
class Report:
    """One sync request."""

    operations: tuple[dict[str, Any], ...] = ()
    after: str = ""
    """The last operation that the device has had an answer to."""
    watching: UUID | None = None
    """The game on its screen."""
    previous: UUID | None = None
    """The one before, while it is still telling that game's teams where to go."""
    stamp: str = ""
    waiting: int = 0
    phone: bool | None = None
    asleep: bool = False
    left: bool = False


def read_body(body: bytes) -> dict[str, Any]:
    if len(body) > MOST_BYTES:
        raise Refusal("too_large", f"A request can be at most {MOST_BYTES // 1024} kB.")
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        raise Refusal("bad_input", "The request is not JSON.") from None
    if not isinstance(data, dict):
        raise Refusal("bad_input", f"The request must be an object, not {shown(data)}.")
    if _is_deeper(data, DEEPEST):
        raise Refusal("bad_input", "The request is nested too deeply.")
    if _number(data, "protocol", 1, 1000) > VERSION:
        raise Refusal("newer_protocol", "This page is from a newer Spadework. Upgrade it on the laptop.")
    return data


def read_report(data: dict[str, Any]) -> Report:
    """Each operation is read later and by itself, so that a bad one does not hold up the rest."""
    operations = data.get("operations", [])
    if not isinstance(operations, list) or not all(isinstance(each, dict) for each in operations):
        raise Refusal("bad_input", '"operations" must be a list of objects.')
    if len(operations) > MOST_OPERATIONS:
        raise Refusal("too_large", f"Send at most {MOST_OPERATIONS} operations at a time.")
    after = read_id(data.get("after"))
    return Report(
        operations=tuple(operations),
        after=str(after) if after else "",
        watching=read_id(data.get("watching")),
        previous=read_id(data.get("previous")),
        stamp=str(data.get("stamp")),
        waiting=_number({"waiting": 0, **data}, "waiting", 0, 100_000),
        phone=data["phone"] if isinstance(data.get("phone"), bool) else None,
        asleep=data.get("asleep") is True,
        left=data.get("left") is True,
    )


def read_id(value: object) -> UUID | None:
    try:
        return UUID(value) if isinstance(value, str) else None
    except ValueError:
        return None


def as_text(data: dict[str, Any]) -> str:
    """An operation as it is stored: equal ones give equal text, and there is a limit to it."""
    text = json.dumps(data, sort_keys=True)
    if len(text) <= LONGEST_OPERATION:
        return text
    return json.dumps({"id": str(read_id(data.get("id"))), "cut_short": text[:LONGEST_OPERATION]})


def read_operation(data: dict[str, Any]) -> Operation:
    if "cut_short" in data:
        raise Refusal("too_large", f"An operation can be at most {LONGEST_OPERATION:,} characters.")
    own, game, kind = read_id(data.get("id")), read_id(data.get("game")), data.get("kind")
    if own is None or game is None:
        raise Refusal("bad_input", 'An operation needs an "id" and a "game", each a UUID.')
    if not isinstance(kind, str) or kind not in NEEDS:
        raise Refusal("bad_input", f"There is no kind of operation called {shown(kind)}.")
    fields = {key: _field(data, key) for key in NEEDS[kind] if key not in SIDES}
    if kind == "bids":
        fields["entry"] = read_bids(data)
    if kind == "deal" and fields["dealer"] % 2 == fields["left"] % 2:
        raise Refusal("bad_input", "The player on the dealer's left must be an opponent.")
    return Operation(own, kind, game, misdeal=data.get("misdeal") is True, teams=_teams(data), **fields)


def read_bids(data: dict[str, Any]) -> Hand:
    def without_books(play: object) -> object:
        if not isinstance(play, dict) or not isinstance(nils := play.get("nils", []), list):
            return play
        unplayed = [{**nil, "books": 0} if isinstance(nil, dict) else nil for nil in nils]
        return {**play, "books": 0, "reneges": 0, "nils": unplayed}

    return _hand({"kind": "hand", "a": without_books(data.get("a")), "b": without_books(data.get("b"))})


def bids_of(hand: Hand) -> dict[str, Any]:
    """A hand's bids, as a game's row and the `bids` operation hold them."""
    return {
        side: {
            "bid": hand[side].bid,
            "blind": hand[side].blind,
            "nils": [{"blind": nil.blind} for nil in hand[side].nils],
        }
        for side in SIDES
    }


def same_hand(one: scoring.Entry | None, other: Hand) -> bool:
    return isinstance(one, Hand) and (one.a, one.b) == (other.a, other.b)


def swapped(hand: Hand) -> Hand:
    return replace(hand, a=hand.b, b=hand.a)


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inside)


def _field(data: dict[str, Any], key: str) -> Any:
    value = data.get(key)
    match key:
        case "entry" | "replaces":
            return _hand(value)
        case "scores" if isinstance(value, dict):
            return tuple(_number(value, side, -(10**12), 10**12) for side in SIDES)
        case "side" if value in SIDES:
            return value
        case "hand":
            return _number(data, key, 0, 2_000_000)
        case "dealer" | "left":
            return _number(data, key, 0, 3)
        case "at" | "deadline":
            return _number(data, key, 0, _LATEST_MS)
    raise Refusal("bad_input", f'"{key}" cannot be {shown(value)}.')


def _teams(data: dict[str, Any]) -> tuple[str, ...]:
    teams = data.get("teams")
    if not isinstance(teams, dict):
        return ()
    # JSON can spell half of a surrogate pair, which no page could then be sent with.
    return tuple(str(teams.get(side))[:60].encode(errors="replace").decode() for side in SIDES)


def _hand(value: object) -> Hand:
    entry = scoring.read_entry(value)
    if not isinstance(entry, Hand):
        raise Refusal("bad_input", "A table enters hands. Anything else is for a judge.")
    # Whether a blind stands is the server's to say.
    return replace(entry, stands=False)


def _number(data: dict[str, Any], key: str, lowest: int, highest: int) -> int:
    value = data.get(key)
    if type(value) is not int or not lowest <= value <= highest:
        wanted = f"a whole number from {lowest:,} to {highest:,}"
        raise Refusal("bad_input", f'"{key}" must be {wanted}, not {shown(value)}.')
    return value
