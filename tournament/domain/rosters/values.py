"""What the steps of reading a roster hand to each other, and the limits."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

MAX_TEAMS = 1024
MAX_BYTES = 5 * 1024 * 1024
MAX_NAME = 60
MAX_CONTACT = 200


class Role(StrEnum):
    """What a column holds. PLAYER may be both players, and PRICE counts only beside a paid mark."""

    TEAM = "team"
    PLAYER = "player"
    FIRST = "first"
    LAST = "last"
    SEED = "seed"
    CONTACT = "contact"
    PAID = "paid"
    PRICE = "price"
    OTHER = "other"


NAME_ROLES = (Role.TEAM, Role.PLAYER, Role.FIRST, Role.LAST)


@dataclass(frozen=True)
class RosterRow:
    number: int
    """As a spreadsheet or a text editor counts it, from 1."""
    cells: list[str]
    converted: list[int] = field(default_factory=list)
    """The columns that a workbook held as a number or a date, and not as text."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Worksheet:
    """The rows that are not blank."""

    rows: list[RosterRow]
    name: str = ""
    by_commas: bool = False
    typed: bool = False
    """A typed list, already taken apart into team, players and note."""
    warnings: list[str] = field(default_factory=list)
    guessed_encoding: str = ""
    single_names: bool = False
    """A typed list that does not say whether its names are teams' or people's."""


@dataclass(frozen=True)
class Layout:
    roles: list[Role]
    left_out: frozenset[int] = frozenset()
    """The numbers of the rows that hold no team: titles, headings, totals."""
    headings: RosterRow = field(default_factory=lambda: RosterRow(0, []))
    warnings: list[str] = field(default_factory=list)
    unclear: dict[int, str] = field(default_factory=dict)
    """The columns that the preview asks about, each with a warning for when nobody can be asked."""
    not_coming: dict[int, str] = field(default_factory=dict)
    """Maps a row's number to the words that say its people are not coming. It starts left out."""


class Payment(NamedTuple):
    cents: int
    """0 for a mark with no amount."""
    payer: str = ""
    """The player's name, if the roster says which of them paid."""
    method: str = ""


@dataclass(frozen=True)
class Listed:
    """A team on a roster. With no name, it is one player who needs a partner."""

    name: str
    players: tuple[str, ...] = ()
    row: int = 0
    seed: int | None = None
    contact: str = ""
    paid: bool = False
    """Paid in full, with no amount given."""
    paid_player: int = 0
    """1 or 2, if only that player has paid."""
    contacts: tuple[str, ...] = ()
    """For each player, the part of `contact` that is known to be theirs."""
    members: tuple[int, ...] = ()
    """For each player, the id of the row that the event has for them already, or 0."""
    payments: tuple[Payment, ...] = ()

    @property
    def cents(self) -> int:
        return sum(payment.cents for payment in self.payments)

    @property
    def is_solo(self) -> bool:
        return not self.name and len(self.players) == 1

    def paid_by(self, seats: list[bool]) -> "Listed":
        """The entry with a paid mark for each of these seats."""
        half = seats.index(True) + 1 if sum(seats[:2]) == 1 < len(seats) else 0
        return replace(self, paid=all(seats), paid_player=half)


@dataclass(frozen=True)
class Roster:
    teams: list[Listed]
    solos: list[Listed] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
