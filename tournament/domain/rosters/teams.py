"""Rows into teams, once it is known what each column holds."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import multimode

from scoring import Refusal
from tournament.domain.rosters import lines, names, payments
from tournament.domain.rosters.columns import columns_of, having, players_in
from tournament.domain.rosters.merging import joined_contacts
from tournament.domain.rosters.values import NAME_ROLES, Layout, Listed, Role, RosterRow, Worksheet

_SEED = re.compile(r"(?:#|no\.? ?|seed )?(\d{1,6})(?:st|nd|rd|th|[.,]0*)?", re.IGNORECASE)
_ORDER = re.compile(r"(order|transaction|confirmation) ?(#|no\.?|number|id)?", re.IGNORECASE)
_UNSURE = re.compile(r"maybe|interested|tentative|wait ?list(ed)?|partially refunded", re.IGNORECASE)
_DAMAGED = re.compile(r"^#(NAME\?|REF!|VALUE!|ERROR!|DIV/0!)$|\ufffd|Ã[¡-¿]|â€")


class TeamReader:
    """Makes an entry of each row that is used, repeats and all, and collects `warnings` on the way."""

    def __init__(self, sheet: Worksheet, layout: Layout) -> None:
        self.sheet, self.layout = sheet, layout
        self.rows = [row for row in sheet.rows if row.number not in layout.left_out]
        self.columns = columns_of(sheet, layout)
        self.players, self.teams = players_in(self.columns), having(Role.TEAM, self.columns)
        self.gone = {number: why for number, why in layout.not_coming.items() if number in layout.left_out}
        self.warnings = [f"Row {number} was left out: it says “{why}”." for number, why in self.gone.items()]
        self.orders: dict[tuple[str, int], int] = {}  # The first row with each order and amount.

    def read(self) -> list[Listed]:
        if not self.rows:
            raise Refusal("no_teams", " ".join(["There are no teams in the list.", *self.warnings[:1]]))
        self._check_columns()
        if self.sheet.by_commas:
            self._check_commas()
        self._point_out_oddities()
        # One column of players holds both of a team, or else each player has a row.
        one_column = len(self.players) == 1
        shared = any(team.in_twos or 0 < len(team.filled) * 3 <= len(team.cells) * 2 for team in self.teams)
        several = names.is_pair if shared else names.names_several
        row_each = one_column and not self.sheet.typed and not self.players[0].mostly(several)
        commas = one_column and not row_each and not self.players[0].surname
        whole_lines = not self.players and self.teams[0].mostly(lines.names_players)  # "Aces - Ann & Ben"
        listed = []
        for index, row in enumerate(self.rows):
            entry = self._entry(row, [player.name(index) for player in self.players], commas)
            if whole_lines:
                name, both = lines.team_and_players(lines.read_line(row.number, entry.name), self.warnings)
                entry = replace(entry, name=name, players=tuple(names.split_players(both)))
            if not payments.NO_MONEY.search(self.layout.not_coming.get(row.number, "")):
                entry = self._once_an_order(self._with_money(entry, row), row)
            if entry.name or entry.players:
                listed.append(entry)
            elif not all(names.is_number(cell) or names.is_mark(cell) for cell in row.filled):
                self.warnings.append(f"Row {row.number} names no team or player, and was left out.")
        return self._filled_down(listed) if row_each else listed

    def _check_columns(self) -> None:
        if not (self.players or self.teams):
            advice = "Put headings such as “Team, Player 1, Player 2” across the top, with a team to a row."
            raise Refusal("ambiguous", f"There is no telling which columns hold the names. {advice}")
        for role, what in ((Role.TEAM, "team's name"), (Role.SEED, "seed")):
            if len(rivals := having(role, self.columns)) > 1:
                which, advice = " and ".join(map(str, rivals)), "Keep one, with each team on its own row."
                raise Refusal("ambiguous", f"Columns {which} could each be the {what}. {advice}")

    def _check_commas(self) -> None:
        """Refuse rows where an unquoted comma in a name has pushed cells into the wrong columns."""
        commonest = multimode(len(row.cells) for row in self.rows)
        usual = len(self.layout.headings.cells) or max(commonest, key=lambda length: (length <= 3, length))
        past_names = max(column.index for column in self.columns if column.role in NAME_ROLES) + 1
        for row in self.rows:
            overlong = len(row.cells) > max(usual, min(commonest))
            if any(row.cells[usual:]) or (overlong and any(row.cells[past_names:])):
                raise Refusal(
                    "ambiguous",
                    f"Row {row.number} has {len(row.cells)} cells where {usual} are expected. If a name has "
                    "a comma in it, put the name in quotation marks. Remove a third player or a note.",
                )

    def _point_out_oddities(self) -> None:
        for column in self.columns:
            named = column.role in NAME_ROLES
            # A third player, or a name pushed along by a comma, lands just after the names.
            follows = column.index and self.layout.roles[column.index - 1] in NAME_ROLES
            sparse = self.layout.headings.cells or len(column.filled) * 2 < len(self.rows)
            unheaded = sparse and column.role is Role.OTHER and not column.title
            stray = follows and (unheaded or column.role is Role.CONTACT)
            for row, cell in zip(self.rows, column.cells, strict=True):
                if named and _DAMAGED.search(cell):
                    self._warn(row, cell, "was damaged when the file was saved. Check the name")
                elif named and column.index in row.converted:
                    self._warn(row, cell, "is stored as a number or date. Check that it is as typed")
                elif not named and _UNSURE.fullmatch(cell):
                    self.warnings.append(f"Row {row.number} is marked “{cell}”, but is still on the list.")
                elif stray and re.fullmatch(r"\w[^\d@]*", names.person_in(cell)) and not names.is_data(cell):
                    self._warn(row, cell, "is not in a column of names, and was left out")

    def _entry(self, row: RosterRow, people: list[str], commas: bool) -> Listed:
        contacts, players = [cell for cell in self._cells(row, Role.CONTACT) if re.search(r"[\d@]", cell)], []
        for cell in people:
            # A line break parts two players only if no other column gives one.
            text, found = names.without_contacts(names.tidy(cell) if sum(map(bool, people)) > 1 else cell)
            contacts += found
            for part in names.split_players(text, commas=commas):
                if (name := names.person_in(part)) != part and not names.is_nobody(part):
                    self._warn(row, part, f"was read as {name or 'a remark, not a name'}")
                players += [name] if name else []
        name = names.tidy("".join(self._cells(row, Role.TEAM)))
        rest, found = names.without_contacts(name)
        # A team may be called 867-5309, but not by someone's email address.
        if found and (rest or "@" in name):
            self._warn(row, name, "had its contact details taken out")
            name, contacts = rest, contacts + found
        alone = len(people) > len(players) == 1 and names.is_nobody(name)
        if names.is_blank(name) or alone or re.fullmatch(r"(?i)(no|needs?|looking for)( an?)? partner", name):
            name = ""
        return Listed(name, tuple(players), row.number, self._seed(row), joined_contacts(contacts))

    def _seed(self, row: RosterRow) -> int | None:
        text = "".join(self._cells(row, Role.SEED))
        if names.is_nobody(text) or names.key(text) in ("unseeded", "0"):
            return None
        if match := _SEED.fullmatch(text):
            return int(match[1])
        raise Refusal("ambiguous", f"Row {row.number}: the seed “{text[:40]}” is not a whole number.")

    def _with_money(self, entry: Listed, row: RosterRow) -> Listed:
        """Add the row's payments. A column such as "Partner paid" is for one player only."""
        paid = having(Role.PAID, self.columns)
        each = len(entry.players) > 1 and any(column.heading.player for column in paid)
        found = []
        for seat, payer in enumerate(entry.players[:2] if each or len(entry.players) == 1 else [""], 1):
            theirs = (one for one in paid if not each or (one.heading.player or 1) == seat)
            marks = [payments.under(one.title, row.cell(one.index)) for one in theirs]
            found.append(payments.payment(payer, marks, [] if each else self._cells(row, Role.PRICE)))
            for mark in [] if found[-1] else marks:
                if not names.is_nobody(mark) and payments.payment_in(mark) is None:
                    self._warn(row, mark, "does not say what was paid")
        in_full = [one is not None and not one.cents for one in found]
        return replace(entry, payments=tuple(filter(None, found))).paid_by(in_full)

    def _once_an_order(self, entry: Listed, row: RosterRow) -> Listed:
        """Count an order's total once, though some services repeat it on each ticket."""
        money = having(Role.PAID, self.columns) + having(Role.PRICE, self.columns)
        total = any("order" in column.title.casefold() for column in money)
        order = next((row.cell(one.index) for one in self.columns if _ORDER.fullmatch(one.title)), "")
        order = order or (entry.name if total else "")
        first = self.orders.setdefault((order, entry.cents), row.number)
        if not order or not entry.cents or first == row.number:
            return entry
        said = f"Row {row.number} is in the same order as row {first}, with the same amount"
        self.warnings.append(said + (", which counts once." if total else ". Both count: check the total."))
        return replace(entry, payments=()) if total else entry

    def _filled_down(self, listed: list[Listed]) -> list[Listed]:
        """Copy a team's name down into the blank rows below it, as a merged cell leaves them."""
        named = sum(bool(player.name) for player in listed)
        followed = sum(bool(one.name) and not after.name for one, after in pairwise(listed))
        for index, player in enumerate(listed[1:], 1) if followed * 2 > named else ():
            if (above := listed[index - 1].name) and not player.name and player.row - 1 not in self.gone:
                listed[index] = replace(player, name=above)
                if followed < named:
                    self.warnings.append(f"Row {player.row} has no team, and was read as part of {above}.")
        return listed

    def _cells(self, row: RosterRow, role: Role) -> list[str]:
        return [row.cell(column.index) for column in having(role, self.columns)]

    def _warn(self, row: RosterRow, cell: str, remark: str) -> None:
        self.warnings.append(f"Row {row.number}: “{cell[:60]}” {remark}.")
