from scoring import Refusal
from tournament.models import Screen
from tournament.services.change import Change

MOST_SCREENS = 12


def set_screen(change: Change, number: int, view: str, theme: str) -> None:
    screen = _screen(change, number)
    before = {"view": screen.view, "theme": screen.theme}
    screen.view, screen.theme = view, theme
    screen.save()
    label = screen.get_view_display()
    shows = label[0].lower() + label[1:]
    after = {"view": view, "theme": theme}
    change.log("screen", f"{screen} shows {shows}, in the {theme} theme.", before=before, after=after)


def add_screen(change: Change) -> Screen:
    taken = set(change.event.screens.values_list("number", flat=True))
    number = next((number for number in range(2, MOST_SCREENS + 1) if number not in taken), None)
    if number is None:
        raise Refusal(
            "too_many_screens",
            f"An event can have {MOST_SCREENS} screens. Any number of projectors can show the same one.",
        )
    screen = change.event.screens.create(number=number)
    change.log("screen", f"{screen} was added.")
    return screen


def remove_screen(change: Change, number: int) -> None:
    if number == 1:
        raise Refusal("first_screen", "Screen 1 is the event's own projector page, so it stays.")
    screen = _screen(change, number)
    change.log("screen", f"{screen} was removed.")
    screen.delete()


def announce(change: Change, text: str) -> None:
    """Put a line on every screen and phone. An empty one takes it down."""
    sentence = f"Announced: {text}" if text else "The announcement was taken down."
    change.log("announcement", sentence, before=change.event.announcement, after=text)
    change.update(change.event, announcement=text)


def _screen(change: Change, number: int) -> Screen:
    screen = change.event.screens.filter(number=number).first()
    if screen is None and number != 1:
        raise Refusal("no_such_screen", f"There is no screen {number} anymore.")
    return screen or Screen(event=change.event, number=1)
