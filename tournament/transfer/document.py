"""An event's export, for both writing and reading. Once released, a key never goes away.

A new column is one field here, with the default that an older export should get.
"""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal
from uuid import UUID

from pydantic import AfterValidator, ConfigDict, Field, JsonValue, create_model, with_config
from typing_extensions import TypedDict

from tournament import hooks, models
from tournament.domain.stages.values import Depth, RulesKey
from tournament.services.draw.rulings import MOST_BONUS_WINS
from tournament.services.draw.tables import MOST_TABLES
from tournament.services.players.members import MOST_MEMBERS
from tournament.transfer.parts import (
    Count,
    Day,
    Id,
    Instant,
    JsonObject,
    Many,
    Part,
    Private,
    Revision,
    RowPart,
    Small,
    TimeOfDay,
    Uuid,
    WebLink,
    at_most,
    storable,
)
from tournament.transfer.spool import spooled

FORMAT_VERSION = 1
MOST_TEAMS = 2 * MOST_TABLES
MOST_ROUNDS = 2 * MOST_TEAMS

RoundNumber = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
PlayerName = Annotated[str, Field(max_length=60), AfterValidator(storable)]
UuidText = Annotated[str, AfterValidator(lambda text: str(UUID(text)))]
TopicAndText = Annotated[list[str], Field(min_length=2, max_length=2)]


class Event(RowPart[models.Event]):
    name: str
    slug: str
    format: str
    time_zone: str
    created_at: Instant
    finished_at: Instant | None = None
    revision: Revision = 0
    follow_up_from: Revision | None = None
    hosted_since: Revision = 0
    readings_confirmed: bool = False
    table_rules: Annotated[Many[TopicAndText], at_most(100)] = []
    confirm_results: bool = True
    tables_report: bool = True
    on_paper: bool = False
    runs_itself: bool = False
    table_limit: Annotated[int, Field(ge=1, le=MOST_TABLES)] | None = None
    starts: TimeOfDay | None = None
    hall_closes: TimeOfDay | None = None
    sign_up_open: bool = False
    hide_sign_ups: bool = False
    team_cap: Small | None = None
    announcement: str = ""
    bidding_order: str = "dealers-left"
    date: Day | None = None
    venue: str = ""
    description: str = ""
    public_contact: str = ""
    payment_link: WebLink = ""
    terms: str = ""
    waiting_list: bool = False
    unlisted: bool = False
    theme: str = "felt"


class Member(RowPart[models.Member]):
    uuid: Uuid | None = None
    number: Annotated[Small, Field(ge=1)]
    seat: Annotated[int, Field(ge=0, le=2)]
    name: Annotated[str, Field(min_length=1)]
    former_names: Many[PlayerName] = []
    player: Uuid
    apart_from: Many[UuidText] = []
    erased: bool = False
    checked_in: bool = False
    account: Id | None = None
    signed_up_from: str = ""
    agreed_at: Instant | None = None
    agreed_terms: str = ""
    may_write: bool | None = None
    contact: Private = None


class Seated(TypedDict):
    number: int
    name: str


class Lineup(TypedDict):
    games: Many[UuidText]
    players: Annotated[list[Seated], at_most(2)]


class Team(RowPart[models.Team]):
    id: Id
    uuid: Uuid | None = None
    name: str
    former_names: Many[PlayerName] = []
    seed: Small
    checked_in: bool = False
    paid: bool = False
    paid_player: Annotated[int, Field(ge=0, le=2)] = 0
    account: Id | None = None
    signed_up_from: Annotated[str, Field(max_length=16), AfterValidator(storable)] = ""
    on_hold: bool = False
    waiting_since: Instant | None = None
    agreed_at: Instant | None = None
    agreed_terms: Annotated[str, Field(max_length=4000), AfterValidator(storable)] = ""
    withdrawn: bool = False
    disqualified_at: Instant | None = None
    withdrew_first: bool = False
    bought_back: bool = False
    """For scripts only: loading reads each stage's entrants instead."""
    players: Annotated[list[PlayerName], at_most(2)] = []
    members: Annotated[Many[Member], at_most(MOST_MEMBERS)] = []
    earlier_lineups: Many[Lineup] = []
    contact: Annotated[Private, AfterValidator(storable)] = None
    """Its members' too."""


class Solo(RowPart[models.Member]):
    uuid: Uuid | None = None
    name: Annotated[str, Field(min_length=1)]
    former_names: Many[PlayerName] = []
    player: Uuid | None = None
    apart_from: Many[UuidText] = []
    erased: bool = False
    checked_in: bool = False
    paid: bool = False
    account: Id | None = None
    signed_up_from: str = ""
    on_hold: bool = False
    waiting_since: Instant | None = None
    agreed_at: Instant | None = None
    agreed_terms: str = ""
    may_write: bool | None = None
    contact: Private = None


class SeenSignUp(RowPart[models.SeenSignUp]):
    source: Instant
    as_of: Instant
    entry: Uuid
    stands_for: Uuid | None = None
    is_solo: bool = False
    """This and `paid_player` are no longer read."""
    names: str
    contact: Private = None
    place: str
    paid: bool
    paid_player: Annotated[int, Field(ge=0, le=2)] = 0
    paid_cents: Annotated[int, Field(ge=-(2**62), le=2**62)]


class Table(RowPart[models.Table]):
    number: Small
    name: str = ""
    in_use: bool = True
    kept_for: Id | None = None
    code: Private = None


class Screen(RowPart[models.Screen]):
    number: Annotated[Small, Field(ge=1)]
    view: str = "auto"
    theme: str = "dark"


class Version(RowPart[models.Entry]):
    uuid: Uuid | None = None
    hand: Count
    slot: Small
    data: JsonObject
    current: bool = True
    replaces: Uuid | None = None
    at: Instant
    by: str


@with_config(ConfigDict(extra="allow", strict=True))
class AboutAHand(TypedDict):
    hand: Count


@with_config(ConfigDict(extra="allow", strict=True))
class Dealing(TypedDict, total=False):
    deal: AboutAHand | None
    horn: AboutAHand | None
    fouls: Many[JsonObject]


class Score(Part):
    a: int
    b: int


class Game(RowPart[models.Game]):
    id: Id
    a: Id
    b: Id
    players: dict[Literal["a", "b"], Many[str]] = {}
    """For scripts only: loading reads each team's lineups instead."""
    table: Id | None = None
    entries: Many[JsonObject] = []
    uncounted: Many[JsonObject] = []
    score: Score
    winner: Literal["a", "b"] | None = None
    ended_by: str | None = None
    draw: Id
    status: str = "draft"
    rules: JsonObject
    start: JsonObject = {}
    uuid: Uuid | None = None
    revision: Revision = 0
    bracket: str
    pool: Small | None = None
    series: str = ""
    number: Small = 1
    depth: Literal["", Depth] = ""
    a_from: str = ""
    b_from: str = ""
    note: str = ""
    seated_at: Instant | None = None
    waited: bool = False
    started_at: Instant | None = None
    deadline: Instant | None = None
    stop_at: Instant | None = None
    paused_at: Instant | None = None
    time_up: bool = False
    bids: AboutAHand | None = None
    dealing: Dealing = {}
    on_paper: bool = False
    judge_called_at: Instant | None = None
    confirmed_a: bool = False
    confirmed_b: bool = False
    last_entry_at: Instant | None = None
    finished_at: Instant | None = None
    settled_at: Instant | None = None
    went_on: Literal["", "a", "b"] = ""
    resumed: bool = False
    held_by_conflict: bool = False
    void_because: str = ""
    extra: bool = False
    versions: Many[Version] = []


class Bye(RowPart[models.Bye]):
    team: Id
    draw: Id
    kind: str
    series: str = ""


class Round(RowPart[models.Round]):
    name: str
    number: RoundNumber
    byes: Many[Id] = []
    games: Annotated[Iterable[Game], spooled(Game)] = ()
    draft_games: Annotated[Iterable[Game], spooled(Game)] = ()
    bye_details: Annotated[Many[Bye], at_most(MOST_TEAMS)] = []


class Entrant(RowPart[models.Entrant]):
    team: Id
    seed: Annotated[int, Field(ge=1, le=MOST_TEAMS)]
    lot: Count
    pool: Small | None = None
    joins_round: RoundNumber
    left: bool = False
    left_after_play: bool = False
    on_break: bool = False
    joined_line_at: Instant | None = None
    bought_back: bool = False
    buy_back_round: RoundNumber | None = None
    ruled_place: Small | None = None
    ruled_because: str = ""


class BonusWins(RowPart[models.BonusWins]):
    team: Id
    wins: Annotated[int, Field(ge=-MOST_BONUS_WINS, le=MOST_BONUS_WINS)]
    reason: str


class Draw(RowPart[models.Draw]):
    id: Id
    seed: Count
    automatic: bool = False
    published_at: Instant | None = None


class Place(Part):
    """A row of the standings. It is for other programs: a load works the standings out again."""

    team: Id
    place: int
    pool: int | None
    pool_place: int | None
    wins: int
    losses: int
    bonus_wins: int = 0
    goes_on: bool
    why: str


class Stage(RowPart[models.Stage]):
    kind: str
    name: str
    rules: JsonObject
    round_rules: dict[RulesKey, JsonObject] = {}
    own_target: bool = False
    options: JsonObject
    timing: JsonObject
    started_at: Instant | None = None
    stop_at: Instant | None = None
    ended_early: bool = False
    standings: Many[Id] = []
    places: Many[Place] = []
    entrants: Annotated[Many[Entrant], at_most(MOST_TEAMS)] = []
    bonuses: Many[BonusWins] = []
    draws: Many[Draw] = []
    rounds: Annotated[Many[Round], at_most(MOST_ROUNDS)] = []


class TeamKey(RowPart[models.TeamKey]):
    id: Id
    team: Id
    table: Id | None = None
    token_hash: str
    given_at: Instant


class Device(RowPart[models.Device]):
    id: Id
    table: Id
    key: Id | None = None
    token_hash: str
    address: str = ""
    is_phone: bool = False
    game_uuid: Uuid | None = None
    retired: bool = False
    left: bool = False
    left_after_play: bool = False
    active_at: Instant
    last_seen: Instant
    asleep: bool = False
    waiting: Count = 0
    last_operation: str = ""


class Operation(RowPart[models.Operation]):
    key: str
    game_uuid: Uuid | None = None
    text: str
    at: Instant
    by: str
    outcome: str
    reason: str = ""
    open: bool = False
    device: Id | None = None


class LogLine(RowPart[models.LogLine]):
    at: Instant
    who: str
    kind: str
    sentence: str
    why: str = ""
    before: JsonValue = None
    after: JsonValue = None
    game: Id | None = None
    table: Id | None = None
    team_a: Id | None = None
    team_b: Id | None = None


class Document(Part):
    format_version: Annotated[int, Field(ge=1)]
    champion: Id | None = None
    exported_at: Instant | None = None
    event: Event
    teams: Annotated[Many[Team], at_most(MOST_TEAMS)] = []
    solo_players: Annotated[Many[Solo], at_most(2 * MOST_TEAMS)] = []
    seen_sign_ups: Many[SeenSignUp] = []
    tables: Annotated[Many[Table], at_most(MOST_TABLES)] = []
    screens: Annotated[Many[Screen], at_most(100)] = []
    stages: Annotated[Many[Stage], Field(min_length=1), at_most(10)]
    team_keys: Many[TeamKey] = []
    devices: Many[Device] = []
    operations: Annotated[Iterable[Operation], spooled(Operation)] = ()
    log: Annotated[Iterable[LogLine], spooled(LogLine)] = ()


@cache
def with_features() -> type[Document]:
    """The document with the keys of the optional features too."""
    return create_model("Document", __base__=(*(each.keys for each in hooks.export_sections), Document))
