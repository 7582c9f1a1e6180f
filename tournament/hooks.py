"""Where the optional features (money, promotion and seasons) plug into the core, which never imports them.

Each feature's `plugin.py` adds to these as Django starts. Its pages are listed in `urls.py`, and its links
in `templates/desk/base.html`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, ParamSpec, Protocol, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from tournament.domain.partners import EarlierNights
from tournament.domain.rosters.values import Listed
from tournament.domain.sign_ups.values import Party, Receipt, Update
from tournament.models import Event, Member, Team

if TYPE_CHECKING:
    from tournament.published.snapshot import EventSnapshot
    from tournament.services.change import Change
    from tournament.transfer.document import Document
    from tournament.transfer.loading.contents import Contents
    from tournament.transfer.loading.file_kinds import FileKind

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """Like a Django signal, but with typed arguments. `send` returns the receivers' results."""

    def __init__(self) -> None:
        self.receivers: list[Callable[P, R]] = []

    def connect(self, receiver: Callable[P, R]) -> None:
        self.receivers.append(receiver)

    def send(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [receiver(*args, **kwargs) for receiver in self.receivers]


Page = Literal[
    "desk",
    "head",
    "bar",
    "pick_team",
    "results",
    "afterward",
    "sponsored",
    "results_file",
    "poster",
    "api_event",
]
"""`head` and `bar` top every public page. `sponsored` is the results page's foot, and the printed
standings'. `afterward` is what the results page has besides, which may tell of other events."""
page_context: dict[Page, dict[str, Callable[[EventSnapshot], object]]] = defaultdict(dict)
"""Extra template variables for each page, by name. Only a director gets the desk's."""
home_context: dict[str, Callable[[], object]] = {}
"""The same for the site's front page."""
projector_pieces: Hook[[EventSnapshot, Collection[str], str], dict[str, Any]] = Hook()
"""Extra pieces for the projector's stream, given the views on its screens and the site's version."""
correction_warnings: Hook[[Event, Callable[[Change], None]], list[str]] = Hook()
"""Sentences for the desk to read before this correction is made."""
entries_removed: Hook[[HttpRequest, Change], None] = Hook()
"""Sent after the desk removes teams or solo players, so that a feature can add a message."""
before_commit: Hook[[Change], None] = Hook()
"""Sent at the end of a change that has logged something, while more can still be written."""
earlier_nights: Hook[[Event], EarlierNights | None] = Hook()
"""Who has played with whom, for drawing an event's partners."""
partners_parting: Hook[[Change, Team], None] = Hook()
"""Sent before a team's two players part, so that each can take their share of what is the team's."""
turning_points: Hook[[Event], datetime | None] = Hook()
"""An instant at which time alone changes what a feature publishes about the event."""
api_routers: list[str] = []
"""Dotted paths of django-ninja routers."""


def context(page: Page, snapshot: EventSnapshot) -> dict[str, Any]:
    return {name: value(snapshot) for name, value in page_context[page].items()}


class ExportSection(NamedTuple):
    keys: type[Document]
    """A subclass, whose own fields join the top level of an event's export."""
    write: Callable[[Event], dict[str, Any]]
    read: Callable[[Any, Contents], None]
    """Checks the document, once the teams are read, and adds to `Contents.feature_rows`."""


export_sections: list[ExportSection] = []
file_kinds: list[FileKind] = []
"""Other JSON files, so that one that is loaded as an export is refused by name."""
local_log_kinds: set[str] = set()
"""Log lines that do not count when two copies of an event are compared."""
spreadsheets: dict[str, Callable[[Event, datetime], Iterator[Sequence[Any]]]] = {}
"""The rows of more CSV files, by the name in their address."""
event_copied: Hook[[Event, Event], None] = Hook()
"""Sent with an event and its new copy."""
text_columns: list[tuple[type[Model], str, tuple[str, ...]]] = []
"""For erasing a name: each model that holds typed text, the lookup for its event, and those columns."""
owned_models: list[type[Model]] = []
"""Models with an `owner`, which a restore links to the same account again."""


class Photo(NamedTuple):
    digest: str
    url: str
    caption: str
    of_their_team: bool


photos_of: Hook[[QuerySet[Event], Sequence[Member]], list[Photo]] = Hook()
"""For erasing a person: the photos in these events that may show them."""
remove_photos: Hook[[QuerySet[Event], Collection[str], str], None] = Hook()
"""Removes the photos with these digests from these events, in someone's name."""
erased_again: Hook[[Sequence[Member]], None] = Hook()
"""Sent with those whom a backup or a file had brought back."""


class Charge(NamedTuple):
    fee_cents: int = 0
    has_own_fee: bool = False
    paid_cents: int = 0
    """A team's includes its people's."""
    paid: bool = False
    payers: tuple[Member, ...] = ()
    """Those of a team who have paid for themselves."""
    early: bool = False
    """It paid the early price in time, so `fee_cents` stays at that."""
    receipts: tuple[Receipt, ...] = ()
    """Its own lines. A team's are without its people's."""

    @property
    def owed_cents(self) -> int:
        return max(0, self.fee_cents - self.paid_cents)

    @property
    def sole_payer(self) -> Member | None:
        return self.payers[0] if self.payers and not self.paid else None

    @property
    def paid_player(self) -> int:
        return self.sole_payer.seat if self.sole_payer else 0


class Charges(NamedTuple):
    """An event's entry fee, and where each team or person stands with it."""

    team_fee: int = 0
    solo_fee: int = 0
    words: str = ""
    of: Callable[[Team | Member], Charge] = lambda _: Charge()
    methods: tuple[str, ...] = ()
    """The host's ways to pay besides cash. A blank method is cash."""
    removed: Callable[[], list[Party]] = list
    """Those who were taken off, by name, with what they had paid."""


class Fees(Protocol):
    """Entry fees and buy-backs, which only the ledger knows. `money.services.accounts` describes each."""

    def charges(self, event: Event, now: datetime | None = None) -> Charges: ...
    def follow_roster(
        self, change: Change, holders: Sequence[Team | Member], listed: Sequence[Listed]
    ) -> None: ...
    def set_paid(self, change: Change, holder: Team | Member, paid: bool, method: str = "") -> None: ...
    def follow_sign_up(self, change: Change, holder: Team | Member | None, update: Update) -> None: ...
    def close(self, change: Change, leaving: Iterable[Team | Member]) -> None: ...
    def sell_buy_back(self, change: Change, team: Team, cents: int, method: str) -> None: ...
    def undo_buy_back(self, team: Team) -> str: ...
    def paid_to_buy_back(self, event: Event) -> Iterable[Team]: ...


fees: Fees
