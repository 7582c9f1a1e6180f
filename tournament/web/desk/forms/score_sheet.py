"""A judge's changes to a game sheet. Each form makes its own edit."""

from collections.abc import Sequence
from typing import Any, TypedDict
from uuid import UUID, uuid4

from django import forms
from django.http import QueryDict
from django.utils import timezone

from scoring import SIDES, Bonus, Forfeit, Penalty, Refusal, Time, read_start
from scoring.game import hands_owed
from scoring.rules import BOOKS, MOST_POINTS
from tournament.domain import swaps
from tournament.domain.fouls import Foul, books_ruled
from tournament.domain.words import count
from tournament.queries.clock import why_void
from tournament.queries.devices import dealing_at, waiting_fouls
from tournament.queries.games import GameSheet, SheetLine
from tournament.queries.harm import DestructiveEffect
from tournament.queries.sentences import describe, describe_fouls, outcome
from tournament.services.change import Change
from tournament.services.games import corrections, entries, fouls, results


class Signed(TypedDict):
    uuid: UUID
    why: str


def score_field(label: str, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=required, min_value=-MOST_POINTS, max_value=MOST_POINTS)


def count_field(label: str, most: int = 999, *, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=required, min_value=0, max_value=most)


def amount_field(label: str, most: int = MOST_POINTS, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=most, **options)


def radio_field(label: str, choices: Sequence[tuple[str, str]], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect, **options)


class SheetForm(forms.Form):
    title = ""
    intro = ""
    notice = ""
    button = "Save"
    danger = False
    told: tuple[DestructiveEffect, ...] = (DestructiveEffect.ENDED,)
    """The effects that the judge expects of this form. Any other needs confirming."""

    why = forms.CharField(
        label="Reason", required=False, max_length=200, help_text="Optional. It goes in the log."
    )
    once = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    """Becomes the new entry's id, so that a form sent twice is saved once."""
    basis = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, sheet: GameSheet, line: SheetLine | None = None) -> None:
        super().__init__(data)
        self.sheet, self.game, self.line = sheet, sheet.game, line
        self.teams = [(side, self.game.team(side).name) for side in SIDES]
        self.initial["basis"] = self.basis_of(sheet)
        self.build()
        self.fields["why"] = self.fields.pop("why")

    def build(self) -> None:
        """Add the fields that depend on the game."""

    def basis_of(self, sheet: GameSheet) -> str:
        """The state that must not have changed since the page was drawn. New hands alone do not count."""
        return outcome(sheet.game) if sheet.state.over else "open"

    def apply(self, change: Change, sheet: GameSheet) -> GameSheet:
        if self.cleaned_data["basis"] != self.basis_of(sheet):
            self.data = {**{key: self.data[key] for key in self.data}, "basis": self.basis_of(sheet)}
            raise Refusal(
                "changed",
                f"The sheet has changed since you opened this. {outcome(sheet.game)}. Is this still right?",
            )
        return self.edit(change, sheet)

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        """Make the change on `sheet`, which was read under the lock."""
        raise NotImplementedError

    def columns(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        """Each team's own fields, which are named `a_…` and `b_…`."""
        own = {side: [field for field in self if field.name.startswith(f"{side}_")] for side in SIDES}
        return [(side, name, own[side]) for side, name in self.teams if own[side]]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if not field.name.startswith(("a_", "b_"))]

    def place_on(self, sheet: GameSheet) -> int:
        """The current index of the line that the judge was editing."""
        for index, line in enumerate(sheet.lines):
            if self.line and line.row.uuid == self.line.row.uuid:
                return index
        raise Refusal("changed", "Somebody else has just changed that line. Look at the sheet again.")

    def signed(self) -> Signed:
        return {"uuid": self.cleaned_data["once"], "why": self.cleaned_data["why"]}


class WholeSheetForm(SheetForm):
    """An edit that would do harm if it were made twice."""

    def basis_of(self, sheet: GameSheet) -> str:
        return f"{len(sheet.lines)} {max((line.row.pk for line in sheet.lines), default=0)}"


class PenaltyForm(SheetForm):
    title = "Penalty"
    button = "Take the points"
    told = ()

    def build(self) -> None:
        self.fields["side"] = radio_field("Against", self.teams)
        self.fields["points"] = amount_field("Points to take away", initial=self.sheet.rules.cheating_points)

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        penalty = Penalty(self.cleaned_data["side"], self.cleaned_data["points"])
        return corrections.add_ruling(change, sheet, penalty, **self.signed())


class BonusForm(SheetForm):
    title = "Bonus"
    button = "Give the points"
    told = ()

    def build(self) -> None:
        self.fields["side"] = radio_field("For", self.teams)
        self.fields["points"] = amount_field("Points to add")

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        bonus = Bonus(self.cleaned_data["side"], self.cleaned_data["points"])
        return corrections.add_ruling(change, sheet, bonus, **self.signed())


class FoulForm(SheetForm):
    title = "Foul"
    intro = "For table talk or a lost renege challenge. The books come off one hand, and nobody gains them."
    button = "Take the books"
    told = ()

    def build(self) -> None:
        state, usual = self.sheet.state, self.sheet.rules.usual_foul_books
        self.fields["side"] = radio_field("Against", self.teams)
        self.fields["books"] = amount_field("Books to take away", BOOKS, initial=usual)
        in_play = (
            f"The desk’s next hand is {state.hands + 1}. If the table is disconnected, ask which it is on. "
            "The table enters the books as really taken."
        )
        latest = max(state.hands + (not state.over), 1)
        self.fields["hand"] = amount_field("On hand", initial=latest, help_text="" if state.over else in_play)
        numbers = {*range(self.sheet.start.hands + 1, state.hands + 1)}
        numbers |= {foul.hand for foul in waiting_fouls(self.game)}
        self.known = [
            Foul(hand=number, side=side, books=books)
            for number in sorted(numbers)
            for side in SIDES
            if (books := fouls.books_lost(self.sheet, number, side))
        ]
        if self.known:
            self.notice = f"This game already has: {describe_fouls(self.game, self.known)}."

    def clean(self) -> None:
        """Ask about the team's foul on this hand or the one before, which the table may have just saved."""
        data = self.cleaned_data
        if self.errors:
            return
        near = [
            each for each in self.known if each.side == data["side"] and 0 <= data["hand"] - each.hand <= 1
        ]
        if not near:
            return
        first, choice = near[-1], self.data.get("which")
        same = f"same-{first.hand}", f"No, it is the one on hand {first.hand}. It counts once"
        second = "second", "Yes, it is another. Take the books again"
        self.fields["which"] = radio_field("Is this a second foul?", [same, second])
        self.order_fields(["which"])
        if choice == f"same-{first.hand}":
            data["hand"] = first.hand
            data["books"] -= books_ruled(dealing_at(self.game).fouls, first.hand, first.side)
        elif choice != "second":
            self.notice = ""
            team, books = self.game.team(first.side), count(first.books, "book")
            lost = f"{team} already lose {books} on hand {first.hand}"
            raise forms.ValidationError(f"{lost} for a foul. Nothing more has been taken yet.")
        data["second"] = choice == "second"

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        data = self.cleaned_data
        if data["books"] <= 0:
            return sheet
        foul = Foul(**{key: data[key] for key in ("hand", "side", "books")})
        return fouls.rule(change, sheet, foul, second=data.get("second", False), **self.signed())


class ClearFoulsForm(SheetForm):
    title = "Take back a foul"
    button = "Take the ruling back"

    def build(self) -> None:
        ruled = describe_fouls(self.game, waiting_fouls(self.game))
        none = "No ruling is waiting for its hand. To change a foul on a hand that is entered, fix that hand."
        self.intro = f"“{ruled}” will no longer apply." if ruled else none

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        fouls.take_back(change, sheet.game, why=self.cleaned_data["why"])
        return sheet


class ForfeitForm(SheetForm):
    title = "Forfeit"
    intro = (
        "This ends the game, and the other team wins. If both forfeit, both lose. "
        "A team that has gone home should also be withdrawn on the Door page."
    )
    button = "Record the forfeit"
    danger = True

    def build(self) -> None:
        self.fields["side"] = radio_field("Who forfeits?", [*self.teams, ("both", "Both teams")])

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        return corrections.add_ruling(change, sheet, Forfeit(self.cleaned_data["side"]), **self.signed())


class TimeForm(SheetForm):
    title = "Call time"
    intro = (
        "No more hands count after those on the sheet, and the leader wins. A tied game plays on. "
        "Enter any hand that the table has finished first."
    )
    button = "Call time"

    def build(self) -> None:
        if because := why_void(self.game, timezone.now()):
            self.intro = (
                f"This game will be void. {because} Enter any hand that the table has finished first."
            )
            self.button = "Call time, and void the game"
            self.told = (DestructiveEffect.VOID,)
        elif owed := hands_owed(self.sheet.rules, self.game.hands):
            self.intro = (
                f"This game must have {count(owed, 'more hand')} before time can end it, so it plays on."
            )

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        return entries.add(change, sheet, Time(), **self.signed())


class CarryInForm(SheetForm):
    title = "Continue on a device"
    intro = "For a game begun on paper: give how it stands, and the table scores on from there."
    button = "Start from this score"

    def build(self) -> None:
        start, rules = self.sheet.start, self.sheet.rules
        self.fields["hands"] = count_field("Hands played on paper", required=True)
        self.initial["hands"] = start.hands or None
        for side in SIDES:
            self.fields[f"{side}_score"] = score_field("Score")
            self.fields[f"{side}_bags"] = count_field("Bags toward the next penalty")
            self.fields[f"{side}_sets"] = count_field("Times set")
            if rules.sets_in_a_row_to_lose:
                self.fields[f"{side}_sets_in_a_row"] = count_field("Sets in a row")
            if rules.reneges_to_lose:
                self.fields[f"{side}_reneges"] = count_field("Reneges")
            if start.hands:
                self.initial.update({f"{side}_{key}": value for key, value in vars(start[side]).items()})

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        data = self.cleaned_data
        keys = ("score", "bags", "sets", "sets_in_a_row", "reneges")
        sides = {side: {key: data.get(f"{side}_{key}") or 0 for key in keys} for side in SIDES}
        start = read_start({"hands": data["hands"], "a": sides["a"], "b": sides["b"]})
        results.mark_paper(change, sheet.game, False)
        return entries.carry_in(change, sheet, start, why=data["why"])


class SwapForm(WholeSheetForm):
    title = "Swap sides"
    button = "Swap sides"

    def build(self) -> None:
        sheet = self.sheet
        beside = {"hands": self.game.bids, "start": sheet.start.a != sheet.start.b}
        beside["rulings"] = bool(waiting_fouls(self.game))
        self.parts = [
            part
            for part in swaps.PARTS
            if beside.get(part) or swaps.with_sides_swapped(sheet.entries, [part]) != sheet.entries
        ]
        if len(self.parts) > 1:
            self.fields["parts"] = forms.MultipleChoiceField(
                label="What is under the wrong team’s name?",
                widget=forms.CheckboxSelectMultiple,
                choices=[(part, swaps.PARTS[part].capitalize()) for part in self.parts],
                initial=[part for part in self.parts if part in (self.parts[0], "result")],
                error_messages={"required": "Check what is to be swapped."},
            )
        elif self.parts:
            self.intro = f"This moves {swaps.PARTS[self.parts[0]]} from each team to the other."

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        if not self.parts:
            raise Refusal(
                "nothing_to_swap", "Both teams have the same on this sheet, so there is nothing to swap."
            )
        return entries.swap_sides(change, sheet, self.cleaned_data.get("parts", self.parts), **self.signed())


class RemoveForm(WholeSheetForm):
    title = "Remove an entry"
    button = "Remove it"
    danger = True

    def build(self) -> None:
        if self.line:
            entry = describe(self.game, self.line.entry)
            self.intro = f"“{entry}” comes off the sheet, and the game is scored again. It stays in the log."

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        return entries.remove(change, sheet, self.place_on(sheet), why=self.cleaned_data["why"])
