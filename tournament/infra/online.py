"""What the host has put online through a tunnel, and how far that has got.

The choice is a file in the data folder and is in no backup, so a restore never puts anything online.
"""

import json
import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings

from tournament.domain.words import duration
from tournament.infra import data_folder


class Way(StrEnum):
    OFF = "off"
    TAILSCALE = "tailscale"
    ADDRESS = "address"
    """The host runs the tunnel, and has typed its address."""


@dataclass(frozen=True)
class Choice:
    way: Way = Way.OFF
    address: str = ""
    events: frozenset[tuple[str, datetime]] = frozenset()
    """Each by its slug and when it was made, since a later event can take the same slug or id."""
    port: int = 0
    """The port that the host's own tunnel was pointed at."""
    token: str = field(default_factory=lambda: secrets.token_hex(4), compare=False)
    """Part of the key of whatever is cached for the tunnel."""


@dataclass(frozen=True)
class Step:
    """What the host must do next, or wait for."""

    title: str
    advice: str
    link: str = ""
    button: str = ""


STARTING = Step("Going online…", "This takes a few seconds, and needs the internet.")


@dataclass
class State:
    port: int = 0
    """Where the tunnel's listener is, on loopback. Zero in a process that has none."""
    choice: Choice = field(default_factory=Choice)
    funnel: Step | str = STARTING
    """The address that Tailscale has published, or else what it is waiting for."""
    visit: tuple[str, datetime] | None = None
    """The last request from outside: the address that it came to, and when."""

    @property
    def is_on(self) -> bool:
        return self.choice.way is not Way.OFF

    @property
    def url(self) -> str:
        """The public address. Empty while there is none."""
        if self.choice.way is Way.TAILSCALE:
            return self.funnel if isinstance(self.funnel, str) else ""
        return self.choice.address if self.is_on else ""

    @property
    def step(self) -> Step | None:
        return self.funnel if self.choice.way is Way.TAILSCALE and isinstance(self.funnel, Step) else None

    @property
    def last_reached(self) -> str:
        """As in "5 minutes ago", or empty if never. That is all that is known: a tunnel dies silently."""
        if self.visit is None or self.visit[0] != self.url:
            return ""
        since = datetime.now(UTC) - self.visit[1]
        return "just now" if since < timedelta(minutes=1) else f"{duration(since)} ago"


state = State()


def note_visit() -> None:
    state.visit = state.url, datetime.now(UTC)


def choose(choice: Choice) -> None:
    events = [(slug, made.isoformat()) for slug, made in sorted(choice.events)]
    saved = {"way": choice.way, "address": choice.address, "port": choice.port, "events": events}
    data_folder.write(_file(), json.dumps(saved | {"folder": _this_folder()}))
    if choice.way is not state.choice.way:
        state.visit = None
    state.choice = choice


def remembered() -> Choice:
    """The last choice. It is offline if the file is damaged, or came here in a copy of the folder."""
    try:
        saved = json.loads(data_folder.read(_file()))
        way = Way(saved["way"]) if saved["folder"] == _this_folder() else Way.OFF
        events = frozenset((slug, datetime.fromisoformat(made)) for slug, made in saved["events"])
        return Choice(way, str(saved["address"]), events, int(saved["port"]))
    except (OSError, ValueError, KeyError, TypeError):
        return Choice()


def _file() -> Path:
    return Path(settings.DATA_DIR) / "online.json"


def _this_folder() -> int:
    return Path(settings.DATA_DIR).stat().st_ino
