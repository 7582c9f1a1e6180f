"""The messages between the window and the server's process."""

from dataclasses import dataclass

from tournament.infra.networks import Network


@dataclass(frozen=True)
class Order:
    """What a server's process is started with."""

    command: str
    host: str | None = None
    port: int | None = None
    any_port: bool = False
    """Take a free port in place of the remembered one."""


# To the window.


@dataclass(frozen=True)
class Ready:
    desk: str
    table: str = ""
    projector: str = ""
    notes: str = ""
    """What the command would have written to a terminal's standard error."""


@dataclass(frozen=True)
class Online:
    page: str
    """The desk's page for putting it online."""
    url: str = ""
    last_reached: str = ""
    waiting_for: str = ""


@dataclass(frozen=True)
class Status:
    desk: str = ""
    """The page to open now: making the first account, repairing the database, or the list of events."""
    hall_url: str = ""
    networks: tuple[Network, ...] = ()
    in_doubt: bool = False
    devices: int = 0
    accounts: tuple[str, ...] = ()
    open_games: tuple[tuple[str, int], ...] = ()
    """Each event that has games in play, and how many."""
    online: Online | None = None
    """None if it cannot be put online."""
    readable: bool = True
    """False while the database cannot be read, when the rest is unknown."""


@dataclass(frozen=True)
class Link:
    url: str


@dataclass(frozen=True)
class Trouble:
    """Why a request could not be met."""

    text: str


@dataclass(frozen=True)
class Failed:
    reason: str
    port_taken: bool = False
    """The process has not ended: it starts as soon as the port is free."""


Report = Ready | Status | Link | Trouble | Failed

# To the server.


@dataclass(frozen=True)
class ResetPassword:
    name: str


@dataclass(frozen=True)
class UseAddress:
    address: str


@dataclass(frozen=True)
class Stop:
    pass


Request = ResetPassword | UseAddress | Stop
