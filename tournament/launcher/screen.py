"""What the window says in each state. `window` only draws it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal
from urllib.parse import urlsplit

from tournament.domain.words import count, listed
from tournament.infra.logs import FILE_NAME
from tournament.infra.networks import NetworkKind
from tournament.launcher import firewall
from tournament.launcher.messages import Failed, Status
from tournament.launcher.server import Server
from tournament.launcher.session import Question, Session

Look = Literal["Primary", "Plain", "Danger"]
Light = Literal["good", "waiting", "bad"]

FIREWALL = {
    "win32": "If the firewall asks about Python, choose Allow.",
    "darwin": "If your Mac asks about incoming connections, choose Allow.",
}.get(sys.platform, "")


@dataclass(frozen=True)
class Button:
    label: str
    press: Callable[..., None] = field(compare=False)
    look: Look = "Plain"
    enabled: bool = True
    takes_choice: bool = False
    """`press` is given the value that is chosen in the card's list."""


@dataclass(frozen=True)
class Card:
    title: str
    text: str
    buttons: tuple[Button, ...] = ()
    address: str = ""
    qr: str = ""
    hint: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    """(label, value) pairs."""


@dataclass(frozen=True)
class Strip:
    text: str
    button: Button


@dataclass(frozen=True)
class Screen:
    light: Light
    headline: str
    detail: str
    desk: Button
    card: Card
    online: Strip | None
    notice: str
    tools: tuple[Button, ...]
    quit: Button


def screen_of(session: Session) -> Screen:
    server, staying = session.server, not session.quitting
    return Screen(
        *_state(session),
        desk=Button("Open the desk", session.open_desk, "Primary", server.running),
        card=_card(session),
        online=_online(session),
        notice=session.notice,
        tools=(
            Button("Try the demo", session.try_demo, enabled=staying and session.demo is None),
            Button(
                "Reset a password",
                partial(session.ask, Question.PASSWORD),
                enabled=server.running and bool(server.status.accounts),
            ),
            Button("Open the data folder", session.open_folder),
        ),
        quit=Button("Quit", session.ask_to_quit, enabled=staying),
    )


def _state(session: Session) -> tuple[Light, str, str]:
    server, status = session.server, session.server.status
    if session.quitting:
        return "waiting", "Stopping…", "This window will close by itself."
    if server.ended:
        return "bad", "Not running", "Tablets keep their hands until it is back."
    if server.waiting_for_port:
        return "waiting", "Waiting to start", "Tablets keep their hands until it is back."
    if not server.running:
        return "waiting", "Starting…", "The first time can take a minute."
    if not status.readable:
        return "bad", "The data cannot be read", "Open the desk to see what to do."
    if not status.accounts:
        return "good", "Running", "Open the desk to make your account."
    if status.open_games:
        return "good", "Running", f"{_in_play(status)}. Leave this window open."
    return "good", "Running", "Leave this window open while you play."


def _online(session: Session) -> Strip | None:
    status = session.server.status
    if not (session.server.running and status.accounts and status.online) or session.demo:
        return None
    online, label = status.online, "Check or change it"
    if online.waiting_for:
        text, label = f"Not online yet. {online.waiting_for}", "See what to do"
    elif online.last_reached:
        text = f"Reached from outside {online.last_reached}, at {online.url}"
    elif online.url:
        text, label = f"Nobody has come in at {online.url} yet.", "Try it on cell data"
    else:
        text, label = "For phones on cell data or a guest Wi-Fi:", "Put it online"
    return Strip(text, Button(label, partial(session.open, online.page)))


def _card(session: Session) -> Card:
    server = session.server
    if session.quitting:
        return Card("Everything is saved", "Your events will be here the next time that you open Spadework.")
    if session.question:
        return _question(session)
    if session.demo:
        return _demo(session, session.demo)
    if server.ended:
        return _why_not(session, server.failure)
    if server.waiting_for_port and server.failure:
        return Card(
            "Another program is in the way",
            f"{server.failure.reason} Spadework keeps trying, and starts as soon as it is free. "
            "If that takes over a minute, close that program or restart the computer.",
            (Button("Use another port", partial(session.start, any_port=True)),),
            hint="Another port changes the address: tablets must be given it, and table cards printed again.",
        )
    if not server.running:
        return Card("Tablets and phones", "Their address and its QR code will appear here.", hint=FIREWALL)
    return _address(session, server.status)


def _address(session: Session, status: Status) -> Card:
    if not status.readable:
        return Card("Tablets and phones", "They keep their hands, and send them once the data can be read.")
    if not status.hall_url or (status.networks and status.networks[0].kind == NetworkKind.SELF_ASSIGNED):
        return Card(
            "This computer is not on a network",
            "Join the hall's Wi-Fi or a phone's hotspot, and the address for tablets and phones will appear "
            "here. The Wi-Fi needs no internet.",
            hint="You can set up your event at the desk in the meantime.",
        )
    hint = f"{count(status.devices, 'device')} connected so far." if status.devices else FIREWALL
    buttons = []
    if status.in_doubt or len(status.networks) > 1:
        buttons.append(Button("Choose the network", partial(session.ask, Question.NETWORK)))
    if firewall.CAN_BE_OPENED and not status.devices:
        buttons.append(
            Button("Let phones connect", session.let_phones_connect, enabled=not session.asking_windows)
        )
    return Card(
        "Tablets and phones",
        "Join the same Wi-Fi, then scan this or type:",
        tuple(buttons),
        address=status.hall_url,
        qr=status.hall_url,
        hint="This address is a guess. Choose the hall's network." if status.in_doubt else hint,
    )


def _why_not(session: Session, failure: Failed | None) -> Card:
    again = Button("Try again", session.start, "Primary")
    if failure is None:
        reason = f"Another program may have closed it. If this keeps happening, look in {FILE_NAME}."
        return Card("It stopped unexpectedly", f"Every saved hand is safe. {reason}", (again,))
    return Card("What went wrong", failure.reason, (again,))


def _demo(session: Session, demo: Server) -> Card:
    end = Button("End the demo", demo.stop, enabled=demo.kill_at is None)
    if not (demo.running and demo.ready):
        title = "Starting the demo…" if end.enabled else "Ending the demo…"
        return Card(title, "It is a sample night that plays itself. Your own events are not touched.", (end,))
    on_a_network = bool(demo.status.hall_url)
    pages = {"Desk": demo.ready.desk, "Table 1": demo.ready.table, "Projector": demo.ready.projector}
    return Card(
        "The demo is playing",
        "Table 1 is yours to score. "
        + ("Scan this with a phone on the same Wi-Fi, or open it here." if on_a_network else "Open it here."),
        (*(Button(name, partial(session.open, url)) for name, url in pages.items()), end),
        qr=demo.ready.table if on_a_network else "",
        hint="Nothing in the demo is kept.",
    )


def _question(session: Session) -> Card:
    status, cancel = session.server.status, Button("Cancel", partial(session.ask, None))
    if session.question == Question.QUIT:
        names = [name for name, _ in status.open_games]
        events = listed(names) if len(names) <= 2 else count(len(names), "event")
        return Card(
            "Quit while games are in play?",
            f"{_in_play(status)} at {events}. The projector and the players' phones will stop, and game "
            "clocks will keep running."
            if status.open_games
            else "The last game has just finished.",
            (Button("Keep running", cancel.press, "Primary"), Button("Quit anyway", session.quit, "Danger")),
            hint="Nothing is lost. Tablets keep their hands and send them when Spadework is back.",
        )
    if session.question == Question.PASSWORD:
        return Card(
            "Reset a password",
            "Whose is it? A page will open in your browser for the new one.",
            (Button("Choose a new password", session.reset_password, "Primary", takes_choice=True), cancel),
            choices=tuple((name, name) for name in status.accounts),
        )
    in_use_first = sorted(
        status.networks, key=lambda each: each.address != urlsplit(status.hall_url).hostname
    )
    return Card(
        "Which network will the phones be on?",
        "If the table cards are already printed, print them again after a change.",
        (Button("Use this network", session.use_address, "Primary", takes_choice=True), cancel),
        choices=tuple((f"{each.address}  ·  {each.label}", each.address) for each in in_use_first),
    )


def _in_play(status: Status) -> str:
    games = sum(number for _, number in status.open_games)
    return f"{count(games, 'game')} {'is' if games == 1 else 'are'} in play"
