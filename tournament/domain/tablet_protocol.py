"""What a table's device sends, as checked values. docs/reference/protocol.md describes it.

An outbox can outlive an upgrade, so whatever is read here must be read by every later release.
"""

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Literal, Self, TypeVar
from uuid import UUID

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictBool,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import PydanticUseDefault

import scoring
from scoring import Hand, Nil, Play, Refusal, Result, Side
from scoring.refusals import shown
from scoring.rules import MOST_POINTS
from tournament.domain.final_scores import leader_of
from tournament.domain.fouls import Foul, on_hand
from tournament.domain.typed_text import clean

VERSION = 1
MOST_OPERATIONS = 50
LONGEST_OPERATION = 4000
DEEPEST = 12
MOST_BYTES = 128 * 1024


def _or_default(value: object, check: ValidatorFunctionWrapHandler) -> object:
    try:
        return check(value)
    except ValidationError:
        raise PydanticUseDefault from None


def _hand(value: object) -> Hand:
    entry = value if isinstance(value, Hand) else scoring.read_entry(value)
    if not isinstance(entry, Hand):
        raise Refusal("bad_input", "A table enters hands. Anything else is for a judge.")
    # Only the server may set `stands`.
    return replace(entry, stands=False)


Value = TypeVar("Value")
Lenient = Annotated[Value, WrapValidator(_or_default)]
"""An optional key: an invalid value falls back to the default instead of being refused."""
Instant = Annotated[int, Field(strict=True, ge=0, le=10**14)]
"""Milliseconds since 1970."""
HandNumber = Annotated[int, Field(strict=True, ge=0, le=2_000_000)]
Shift = Annotated[int, Field(strict=True, ge=-2_000_000, le=2_000_000)]
Player = Annotated[int, Field(strict=True, ge=0, le=3)]
Score = Annotated[int, Field(strict=True, ge=-(10**12), le=10**12)]
Total = Annotated[int, Field(strict=True, ge=-MOST_POINTS, le=MOST_POINTS)]
"""A score that a game sheet can hold."""
Address = Annotated[str, Field(pattern=r"^https?://[A-Za-z0-9_.:\[\]-]{1,190}$")]
PlayedHand = Annotated[Hand, PlainValidator(_hand), PlainSerializer(scoring.write_entry)]
# JSON can spell half of a surrogate pair, which no page could then be sent with.
ShortText = Annotated[str, BeforeValidator(lambda text: clean(str(text or ""))[:60])]


class Message(BaseModel):
    """A JSON object of the protocol. Keys that it does not know are ignored."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def stored(self) -> dict[str, object]:
        return self.model_dump(mode="json")


class Scores(Message):
    a: Score
    b: Score

    @property
    def pair(self) -> tuple[int, int]:
        return self.a, self.b


class Totals(Scores):
    a: Total
    b: Total


class Reported(Totals):
    winner: Side


class TeamNames(Message):
    a: ShortText
    b: ShortText


class NilBid(Message):
    blind: StrictBool = False


class Bid(Message):
    bid: Annotated[int, Field(strict=True, ge=0, le=MOST_POINTS)] | None = None
    blind: StrictBool = False
    nils: tuple[NilBid, ...] = ()


class LockedBids(Message):
    """Both sides' bids for a hand that has no books yet, as a game's row holds them."""

    hand: HandNumber
    a: Bid
    b: Bid

    @staticmethod
    def of(number: int, hand: Hand) -> "LockedBids":
        return LockedBids.model_validate({"hand": number, "a": hand.a, "b": hand.b}, from_attributes=True)

    @property
    def unplayed(self) -> Hand:
        a, b = (
            Play(0, each.bid, each.blind, tuple(Nil(0, nil.blind) for nil in each.nils))
            for each in (self.a, self.b)
        )
        return Hand(a, b)


class Dealer(Message):
    hand: HandNumber
    dealer: Player
    left: Player


class LastHand(Message):
    hand: HandNumber
    deadline: Instant


class Dealing(Message):
    """A game's dealer, horn, fouls and renumbering, as stored in `Game.dealing`."""

    deal: Lenient[Dealer | None] = None
    horn: Lenient[LastHand | None] = None
    undone: Lenient[HandNumber | None] = None
    """The hand that the table has just undone. Only a judge may change the one before it."""
    fouls: Annotated[Lenient[tuple[Foul, ...]], Field(exclude_if=lambda fouls: not fouls)] = ()
    shift: Annotated[Lenient[Shift], Field(exclude_if=lambda shift: not shift)] = 0
    """Hands that the desk has inserted before the hand in play, less those that it has removed."""
    reported: Annotated[Lenient[Reported | None], Field(exclude_if=lambda said: said is None)] = None
    """The last final score that the table itself entered."""


class _Operation(Message):
    id: UUID
    game: UUID
    at: Lenient[Instant] = 0
    """When the operation was made, by the device's estimate of the server's clock."""
    shift: Annotated[Lenient[Shift | None], Field(exclude_if=lambda shift: shift is None)] = None
    """The game's `Dealing.shift` when the operation was made."""


class SitDown(_Operation):
    kind: Literal["seated"] = "seated"
    at: Instant


class Deal(_Operation, Dealer):
    kind: Literal["deal"] = "deal"
    misdeal: Lenient[StrictBool] = False

    @model_validator(mode="after")
    def _left_is_an_opponent(self) -> Self:
        if self.dealer % 2 == self.left % 2:
            raise Refusal("bad_input", "The player on the dealer's left must be an opponent.")
        return self


class LockBids(_Operation, LockedBids):
    kind: Literal["bids"] = "bids"
    scores: Scores


class _Played(_Operation):
    hand: HandNumber
    entry: PlayedHand
    scores: Scores
    """The scores before the hand, as the device had them."""
    teams: Lenient[TeamNames | None] = None
    """So that the desk can tell whose hand it was even if its game has gone."""


class AddHand(_Played):
    kind: Literal["hand"] = "hand"


class FixHand(_Played):
    kind: Literal["fix"] = "fix"
    replaces: PlayedHand
    """The hand being replaced, by content rather than id, since two devices can enter the same one."""


class UndoHand(_Operation):
    kind: Literal["undo"] = "undo"
    hand: HandNumber
    replaces: PlayedHand


class SwapSides(_Operation):
    kind: Literal["swap"] = "swap"
    hand: HandNumber
    replaces: PlayedHand


class BeatHorn(_Operation, LastHand):
    kind: Literal["horn"] = "horn"
    taken_back: Lenient[StrictBool] = False


class CallTime(_Operation, LastHand):
    kind: Literal["time"] = "time"


class Resume(_Operation):
    kind: Literal["resume"] = "resume"


class ReportResult(_Operation):
    """The final score of a game that was kept on paper."""

    kind: Literal["result"] = "result"
    scores: Totals
    winner: Annotated[Side | None, Field(exclude_if=lambda side: side is None)] = None
    corrects: Annotated[Totals | None, Field(exclude_if=lambda totals: totals is None)] = None
    """The reported totals that these replace."""
    teams: Lenient[TeamNames | None] = None

    @property
    def result(self) -> Result | None:
        """None for a tie with no winner named."""
        winner = self.winner or leader_of(self.scores.pair)
        return Result(winner, self.scores.pair) if winner else None


class Confirm(_Operation):
    kind: Literal["confirm"] = "confirm"
    side: Side
    scores: Scores


class Dispute(_Operation):
    kind: Literal["dispute"] = "dispute"
    side: Side


class CallJudge(_Operation):
    kind: Literal["judge"] = "judge"
    at: Instant


SheetChange = AddHand | FixHand | UndoHand | SwapSides | CallTime | Resume | ReportResult
Prompt = SitDown | Deal | BeatHorn | LockBids | Confirm
"""Operations that do not affect a score, so one that arrives too late is no conflict."""
Operation = SheetChange | Prompt | Dispute | CallJudge


class _Ids(Message):
    id: Lenient[UUID | None] = None
    game: Lenient[UUID | None] = None


@dataclass(frozen=True)
class Envelope:
    """An operation as stored. Each is parsed separately, so that a bad one does not block the rest."""

    key: str
    game: UUID | None
    text: str
    """The operation as canonical text, of limited length."""

    @classmethod
    def around(cls, data: object) -> Self:
        if not isinstance(data, dict):
            raise Refusal("bad_input", '"operations" must be a list of objects.')
        ids, text = _Ids.model_validate(data), json.dumps(data, sort_keys=True)
        if len(text) > LONGEST_OPERATION:
            cut = json.dumps({"id": str(ids.id), "cut_short": text[:LONGEST_OPERATION]})
            return cls(str(ids.id or ""), None, cut)
        return cls(str(ids.id or ""), ids.game, text)


class Request(Message):
    protocol: Annotated[int, Field(strict=True, ge=1, le=1000)]


class JoinRequest(Request):
    code: ShortText = ""
    key: ShortText = ""
    """A team's key, in place of the code."""
    phone: Lenient[StrictBool] = False
    address: Lenient[Address] = ""
    game: Lenient[UUID | None] = None
    """The game that a phone was scoring before the server forgot it."""


class KeyRequest(Request):
    """A device that has a table's code asks for the key of one of the teams there."""

    game: UUID
    side: Side


class TeamRequest(Request):
    """From a team's own page. With no `do`, it only asks whether the key is still good."""

    key: ShortText
    do: Literal["confirm", "dispute", "break", "back", "forget"] | None = None
    game: UUID | None = None
    result: Reported | None = None
    """The result that is being answered, as the page showed it."""


class MoveRequest(Request):
    """Sent to `/table/move/` when a device changes from one address to another."""

    code: ShortText = ""
    hosted_since: Lenient[Instant] = 0
    """The latest `Event.hosted_since` that the device has been told."""
    to: Address | None = None
    """The address that the device has left this one for. Without it, the device is coming here."""


class SyncRequest(Request):
    operations: tuple[Annotated[Envelope, PlainValidator(Envelope.around)], ...] = ()
    after: Lenient[UUID | None] = None
    """The last operation that the device has had an answer to."""
    elsewhere: Lenient[Annotated[tuple[UUID, ...], Field(max_length=MOST_OPERATIONS)]] = ()
    """The same as `after`, for each other table of this event at which the device has scored."""
    kept: Lenient[Annotated[tuple[UUID, ...], Field(max_length=MOST_OPERATIONS)]] = ()
    """Operations held as conflicts for the desk, whose notice the device still shows."""
    watching: Lenient[UUID | None] = None
    """The game on the device's screen."""
    previous: Lenient[UUID | None] = None
    """The game before, while the device still tells its teams where to go."""
    stamp: ShortText = ""
    waiting: Annotated[int, Field(strict=True, ge=0, le=100_000)] = 0
    phone: Lenient[StrictBool | None] = None
    asleep: Lenient[StrictBool] = False
    left: Lenient[StrictBool] = False

    @model_validator(mode="after")
    def _not_too_many(self) -> Self:
        if len(self.operations) > MOST_OPERATIONS:
            raise Refusal("too_large", f"Send at most {MOST_OPERATIONS} operations at a time.")
        return self


AnyRequest = TypeVar("AnyRequest", bound=Request)


def read_request(kind: type[AnyRequest], body: bytes) -> AnyRequest:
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
    try:
        if Request.model_validate(data).protocol > VERSION:
            raise Refusal("newer_protocol", "This page is from a newer Spadework. Ask the host to upgrade.")
        return kind.model_validate(data)
    except ValidationError as error:
        raise _refusal(error) from None


def read_operation(text: str) -> Operation:
    data = json.loads(text)
    if "cut_short" in data:
        raise Refusal("too_large", f"An operation can be at most {LONGEST_OPERATION:,} characters.")
    try:
        return _operations().validate_python(data)
    except ValidationError as error:
        if error.errors()[0]["type"].startswith("union_tag"):
            problem = f"There is no kind of operation called {shown(data.get('kind'))}."
            raise Refusal("bad_input", problem) from None
        raise _refusal(error, skip=1) from None


def read_bids(data: object) -> LockedBids:
    try:
        return LockedBids.model_validate(data)
    except ValidationError as error:
        raise _refusal(error) from None


def same_hand(one: scoring.Entry | None, other: Hand) -> bool:
    return isinstance(one, Hand) and (one.a, one.b) == (other.a, other.b)


def hands_moved(operation: Operation, dealing: Dealing) -> int:
    """How far the desk has moved the number of the hand in play since the device made this."""
    return 0 if operation.shift is None else dealing.shift - operation.shift


def as_ruled(operation: Operation, dealing: Dealing) -> Operation:
    """Adjust an operation for the desk's fouls and renumbering, which its device had not yet received."""
    if (by := hands_moved(operation, dealing)) and (number := getattr(operation, "hand", 0)):
        operation = operation.model_copy(update={"hand": max(number + by, 0), "shift": dealing.shift})
    fouls = dealing.fouls
    if not fouls or not isinstance(operation, AddHand | FixHand | UndoHand | SwapSides):
        return operation
    hands = {key: on_hand(fouls, operation.hand, each) for key, each in operation if isinstance(each, Hand)}
    return operation.model_copy(update=hands)


@cache
def _operations() -> TypeAdapter[Operation]:
    return TypeAdapter(Annotated[Operation, Field(discriminator="kind")])


def _refusal(error: ValidationError, skip: int = 0) -> Refusal:
    """A refusal that names the first invalid key. `skip` drops the kind, which pydantic puts first."""
    fault = error.errors()[0]
    key = ".".join(str(part) for part in fault["loc"][skip:])
    problem = "is missing" if fault["type"] == "missing" else f"cannot be {shown(fault['input'])}"
    return Refusal("bad_input", f'"{key}" {problem}.')


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inside)
