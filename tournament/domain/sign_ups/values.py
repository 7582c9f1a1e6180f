"""A file's sign-ups, what is remembered of earlier files, and the steps that bring one in."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple
from uuid import UUID, uuid4

from tournament.domain.rosters.names import key
from tournament.domain.seats import Entered


class Place(StrEnum):
    IN = "in"
    WAITING = "waiting"
    HELD = "held"
    """One of many from one address, which the desk has not accepted."""
    OUT = "out"


class Receipt(NamedTuple):
    """A line of the ledger toward the entry fee. A refund is below 0."""

    cents: int
    method: str
    at: datetime


@dataclass(frozen=True)
class Party:
    """A person or a team. A team's contact and payments are those that are not known to be a person's."""

    id: UUID
    name: str
    contact: str = ""
    paid: bool = False
    receipts: tuple[Receipt, ...] = ()
    own_fee: int | None = None
    player: UUID = field(default_factory=uuid4)
    former_names: tuple[str, ...] = ()
    erased: bool = False
    agreed_at: datetime | None = None
    agreed_terms: str = ""
    may_write: bool | None = None

    @property
    def cents(self) -> int:
        return sum(receipt.cents for receipt in self.receipts)


@dataclass(frozen=True)
class SignUp:
    """A team or a solo player, in a file or in the event here."""

    listed: Entered
    team: Party | None
    people: tuple[Party, ...]
    """Those who are named and have a seat, as in `listed.players`."""
    alternates: tuple[Party, ...] = ()
    place: Place = Place.IN
    fee_cents: int = 0
    waiting_since: datetime | None = None
    signed_up_from: str = ""
    checked_in: bool = False
    drawn: bool = False

    @property
    def parties(self) -> tuple[Party, ...]:
        """Its people, and then the team."""
        return (*self.people, self.team) if self.team else self.people

    @property
    def everyone(self) -> tuple[Party, ...]:
        return (*self.parties, *self.alternates)

    @property
    def head(self) -> Party:
        return self.team or self.people[0]

    @property
    def id(self) -> UUID:
        return self.head.id

    @property
    def title(self) -> str:
        return self.head.name

    @property
    def cents(self) -> int:
        return sum(party.cents for party in self.everyone)

    @property
    def names(self) -> str:
        """A digest of the team's name and who plays."""
        return checksum(self.listed.name, *self.listed.players)


class Seen(NamedTuple):
    """What a file said of one person or team. It holds no name or contact, so an erasure can leave it be."""

    source: datetime
    """Which copy of the event the file came from: when that copy was made or loaded."""
    as_of: datetime
    entry: UUID
    stands_for: UUID | None
    """The person or team here. None if it was left out."""
    names: str
    """That of the entry that they were in."""
    contact: str
    place: str
    paid: bool
    paid_cents: int


@dataclass(frozen=True)
class Copy:
    """The sign-ups of one copy of an event: that of a file, or the one here."""

    NOT_PLAYING: ClassVar = UUID(int=0)
    """Stands for all who are `not_playing`, since one who was removed has no id."""

    event_name: str
    source: datetime
    as_of: datetime
    team_fee: int
    entries: list[SignUp]
    seen: list[Seen]
    """What it remembers of files that it was given."""
    removed: list[Party]
    """Those who were taken off after paying."""
    has_contacts: bool = True
    guessed_encoding: str = ""

    @property
    def not_playing(self) -> list[Party]:
        """Whoever has no seat, and may have paid: removed, withdrawn or an alternate."""
        seatless = (each.everyone if each.place == Place.OUT else each.alternates for each in self.entries)
        return [*self.removed, *(party for each in seatless for party in each)]

    @cached_property
    def paid_at(self) -> set[datetime]:
        """The time of each payment, which it keeps in every copy."""
        payers = [*self.removed, *(party for entry in self.entries for party in entry.everyone)]
        return {receipt.at for party in payers for receipt in party.receipts}

    def said_of(self, entry: SignUp, party: Party, stands_for: UUID | None) -> Seen:
        facts = (entry.names, checksum(party.contact), entry.place, party.paid, party.cents)
        return Seen(self.source, self.as_of, party.id, stands_for, *facts)

    def said_of_the_rest(self, left_out: int = 0) -> Seen:
        cents = sum(party.cents for party in self.not_playing) - left_out
        return Seen(
            self.source, self.as_of, self.NOT_PLAYING, self.NOT_PLAYING, "", "", Place.IN, False, cents
        )


class StepKind(StrEnum):
    ADD = "add"
    CHANGE = "change"
    REMOVE = "remove"
    PAYMENT = "payment"
    """Money from someone who has no seat."""
    NOTE = "note"
    """Nothing can or need be done, but the director should know."""
    LEFT_OUT = "left-out"
    """It was left out of an earlier file, or has been removed here. The director can still add it."""


@dataclass
class Update:
    """What to take from the file about one person or team."""

    theirs: Party
    cents: int = 0
    own_fee: int | None = None
    marked: bool = False
    returning: bool = False
    """The desk here had removed them, so what they paid may be in the ledger under their name."""
    facts: dict[str, Any] = field(default_factory=dict)
    """By the names of the party's fields."""


@dataclass
class Step:
    """One check box of the preview."""

    kind: StepKind
    id: UUID
    about: SignUp
    """The file's entry or, for a removal, the one here."""
    title: str
    advised: bool = True
    """Whether it is done unless the director says otherwise."""
    seats: bool = False
    """Its people are seated as the file has them."""
    arriving: list[Party] = field(default_factory=list)
    """Those who are not here yet. Without `seats`, each waits for a partner."""
    leaving: list[Party] = field(default_factory=list)
    places: int = 0
    """How many more players have a place once it is done."""
    gives_place: bool = False
    updates: list[Update] = field(default_factory=list)
    doings: list[str] = field(default_factory=list)
    """What it does, in words."""
    warnings: list[str] = field(default_factory=list)


def checksum(*texts: str) -> str:
    """A digest that is enough to notice a change, and too short to give the text back."""
    return sha256(ascii([key(text) for text in texts]).encode()).hexdigest()[:6] if any(texts) else ""
