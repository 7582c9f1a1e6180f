"""A column as its heading and its cells describe it, and the players that columns name."""

import re
from collections import Counter
from collections.abc import Callable
from string import ascii_uppercase

from tournament.domain.rosters import names
from tournament.domain.rosters.headings import read_heading
from tournament.domain.rosters.values import Layout, Role, RosterRow, Worksheet

_LETTERS = [first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase]
_SAMPLE = 101
_TEAM_LIKE = re.compile(r"(?i)\d|[!?,]|^(the|team|no|los|las) |\b(team|crew|club|squad|gang|of|n)\b|[^s']s$")


class Column:
    surname: "Column | None" = None
    """The last names that go with these first names."""

    def __init__(self, index: int, title: str, rows: list[RosterRow], role: Role = Role.OTHER) -> None:
        self.index, self.title, self.role = index, title, role
        self.letter = _LETTERS[index]
        self.heading = read_heading(title)
        self.whose = self.heading.player, self.heading.last_resort
        self.cells = [row.cell(index) for row in rows]
        self.filled = [cell for cell in self.cells if cell]
        count = len(self.filled)
        self.sample = self.filled[:: count // _SAMPLE + 1]
        self.has_words = bool(self.filled) and not self.mostly(names.is_data)
        self.one_word = self.mostly(lambda cell: " " not in cell)
        self.varied = self.has_words and (count == 1 or len(set(self.filled)) > max(1, count / 3))
        """The cells are words, and not the same few repeated."""
        self.could_be_names = self.varied and count * 2 >= len(rows)
        self.team_like = sum(bool(_TEAM_LIKE.search(cell)) for cell in self.sample) / (len(self.sample) or 1)
        """The share of cells that read like a team's name."""

    def __str__(self) -> str:
        return self.letter + (f" (“{self.title}”)" if self.title else "")

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in self.sample) * 2 > len(self.sample)

    @property
    def in_twos(self) -> bool:
        """Whether most values come two or three times, as teams' names do with a row for each player."""
        counts = Counter(map(names.key, self.filled)).values()
        return sum(count for count in counts if count in (2, 3)) * 2 > len(self.filled)

    def name(self, row: int) -> str:
        """The player in a row, with their last name if that is apart."""
        parts = (self.cells[row], self.surname.cells[row] if self.surname else "")
        return " ".join(part for part in parts if not names.is_blank(part) or part in ("None", "NONE", "Na"))

    def repeats(self, player: "Column") -> bool:
        """Whether the column repeats this player's name in half of the rows, as a buyer's column does."""
        same = (cell in player.name(row) for row, cell in enumerate(self.cells) if cell)
        return sum(same) * 2 >= len(self.filled)


def columns_of(sheet: Worksheet, layout: Layout) -> list[Column]:
    rows = [row for row in sheet.rows if row.number not in layout.left_out]
    return [Column(index, layout.headings.cell(index), rows, role) for index, role in enumerate(layout.roles)]


def having(role: Role, columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.role is role]


def players_in(columns: list[Column]) -> list[Column]:
    """A column for each player. A first name takes a free last name, the same player's if possible."""
    firsts, lasts = having(Role.FIRST, columns), having(Role.LAST, columns)
    for first in firsts:
        lasts.sort(key=lambda last: (last.whose != first.whose, last.index))
        first.surname = lasts.pop(0) if lasts else None
    players = having(Role.PLAYER, columns) + firsts + lasts
    return sorted(players, key=lambda player: (player.heading.player or 1, player.index))
