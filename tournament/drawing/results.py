"""A table of standings, and the champions."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from tournament.drawing import ornaments, shapes
from tournament.drawing.canvas import CENTER, RIGHT, Box, Canvas, Words, height_of, measure
from tournament.drawing.lettering import BOLD, HEAVY
from tournament.drawing.tokens import pixels

MOST_ROWS = 64
MOST_IN_ONE_COLUMN = 16


class Row(NamedTuple):
    place: int
    name: str
    figure: str
    detail: str = ""
    """Shown under the name where there is room."""
    marked: bool = False
    won: bool = False


@dataclass(frozen=True)
class Standings:
    name: str
    title: str
    about: str
    rows: tuple[Row, ...]
    things: str = "teams"

    @property
    def note(self) -> str:
        return f"The top {MOST_ROWS} of {len(self.rows):,} {self.things}" * (len(self.rows) > MOST_ROWS)

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows[:MOST_ROWS]
        top = ornaments.heading(canvas, self.name, self.title, self.about, small=len(rows) > 40)
        room = canvas.page.between(top, ornaments.foot(canvas, self.note))
        columns = room.columns(1 if len(rows) <= MOST_IN_ONE_COLUMN else 2, pixels("space-2"))
        deep = ceil(len(rows) / len(columns))
        step = min(room.height / deep, 250)
        for at, row in enumerate(rows):
            y = room.top + at % deep * step
            _row(canvas, columns[at // deep].between(y, y + step * 0.9), row)


def _row(canvas: Canvas, box: Box, row: Row) -> None:
    won = row.won
    size = min(box.height * 0.66, box.height * 0.2 + 17, box.width / 17)
    canvas.panel(box, "gold" if won else "felt-3" if row.marked else "felt-2", min(box.height / 5, 24))
    ink, muted = ("felt", "felt") if won else ("on-felt", "felt-muted")
    place = box.across(box.left + 0.2 * size, box.left + 2 * size)
    canvas.say(place, str(row.place), size, "gold" if row.marked and not won else muted, HEAVY, CENTER)
    figure = box.across(box.right - 3.3 * size, box.right - 0.6 * size)
    canvas.say(figure, row.figure, size, ink, BOLD, RIGHT)
    name = box.across(place.right + 0.2 * size, figure.left - 0.2 * size)
    if row.detail and box.height > 80:
        split, reach = box.middle + 0.25 * size, min(box.height / 2 - 4, 1.1 * size)
        canvas.say(name.between(split, box.middle + reach + 2), row.detail, 0.6 * size, muted)
        name = name.between(box.middle - reach, split)
    canvas.say(name, row.name, size, ink, BOLD)


@dataclass(frozen=True)
class Champions:
    name: str
    day: str
    team: str
    players: str
    record: str
    next_best: tuple[tuple[str, str], ...]
    """Each place, as in "2nd", and its team."""
    photo: bytes

    def draw(self, canvas: Canvas) -> None:
        page, look, gap = canvas.page, canvas.look, pixels("space-3")
        if look.cover and not self.photo:
            canvas.cover(canvas.whole.between(0, page.middle), lambda size: shapes.fade(size, 0.3, 0, 2))
        ornaments.confetti(canvas, self.team)
        bottom = ornaments.foot(canvas)
        if self.next_best:
            strip = page.between(bottom - 116, bottom).inset(150 * max(0, 2 - len(self.next_best)), 0)
            for tile, (place, name) in zip(
                strip.columns(len(self.next_best), 16), self.next_best, strict=True
            ):
                canvas.panel(tile, "felt-2")
                inner = tile.inset(16, 8)
                canvas.say(inner.between(inner.top, inner.top + 36), place, 26, "gold", HEAVY, CENTER)
                canvas.say(inner.between(inner.top + 36, inner.bottom), name, 34, "on-felt", BOLD, CENTER)
            bottom = strip.top - gap
        page = page.inset(gap, 0)
        head = page.between(page.top, page.top + 110)
        canvas.stack(
            head, [Words(self.name, "text-l", weight=BOLD), Words(self.day, "text-xs", "felt-muted")]
        )
        size, lines = ("text-3xl", 1) if self.photo else ("text-4xl", 2)
        words = [
            Words(self.team, size, weight=HEAVY, lines=lines),
            Words(self.players, "text-l", above="space-2"),
            Words(self.record, "text-xs", "felt-muted", above="space-2"),
        ]
        room = page.between(head.bottom + 400, bottom)
        height = height_of(measure(room, words))
        top = bottom - height - (0 if self.photo else room.height / 10)
        label = page.between(top - 76, top - 12)
        picture = page.between(head.bottom + gap, label.top - gap / 2)
        if self.photo:
            canvas.framed(picture, self.photo, pixels("radius"))
        elif look.logo:
            ornaments.emblem(canvas, picture)
        else:
            canvas.spade(picture.inset(0, max(gap / 2, picture.height / 2 - 240)))
        canvas.label(label, "Champions", pixels("text-l"))
        canvas.stack(page.between(top, top + height + 1), words)
