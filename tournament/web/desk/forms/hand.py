from django import forms

from scoring import SIDES, Hand, Nil, Play, Refusal, Side
from scoring.bids import bids_itself, may_go_blind
from scoring.rules import BOOKS
from tournament.domain.fouls import books_ruled
from tournament.queries.devices import waiting_fouls
from tournament.queries.games import GameSheet
from tournament.services.change import Change
from tournament.services.games import entries, fouls, results
from tournament.web.desk.forms.score_sheet import SheetForm, count_field


class HandForm(SheetForm):
    """Fixes the hand on `line`, or adds a hand if there is no line."""

    button = "Save the hand"
    fixes_the_line = True

    def build(self) -> None:
        entry = self.line.entry if self.line and self.fixes_the_line else None
        self.old = entry if isinstance(entry, Hand) else None
        self.before = self.line.before if self.line else self.sheet.state
        self.number = self.line.row.hand if self.line else self.before.hands + 1
        self.title = f"{'Fix' if self.old else 'Enter'} hand {self.number}"
        if self.old:
            self.intro = "The game is scored again from this hand on. The old version stays in the log."
        self.fields["number"] = forms.IntegerField(widget=forms.HiddenInput, initial=self.number)
        for side in SIDES:
            self._add_side(side)
            if self.old:
                self._fill(side, self.old[side])
            elif self.fixes_the_line and (locked := (self.game.bids or {}).get(side)):
                nils = tuple(Nil(blind=bool(nil.get("blind"))) for nil in locked.get("nils", ()))
                self._fill(side, Play(0, locked.get("bid"), bool(locked.get("blind")), nils))
                self.initial[f"{side}_books"] = None
            self._add_foul(side)

    def _add_foul(self, side: Side) -> None:
        """Add the side's foul field, if fouls are in use."""
        waiting = waiting_fouls(self.game) if self.fixes_the_line and not self.line else []
        ruled = books_ruled(waiting, self.number, side)
        fouled = self.old and (self.old.a.foul_books or self.old.b.foul_books)
        if self.sheet.rules.usual_foul_books or waiting or fouled:
            self.fields[f"{side}_foul_books"] = forms.IntegerField(
                label="Books lost to a foul",
                required=False,
                min_value=ruled,
                max_value=999,
                initial=self.old[side].foul_books if self.old else ruled or None,
                error_messages={"min_value": f"A judge has ruled {ruled}."} if ruled else {},
            )

    def _add_side(self, side: Side) -> None:
        rules, bidding = self.sheet.rules, not bids_itself(self.sheet.rules, self.before)
        if bidding:
            self.fields[f"{side}_bid"] = count_field("Bid", BOOKS, required=True)
        self.fields[f"{side}_books"] = count_field("Books taken", BOOKS, required=True)
        self.fields[f"{side}_reneges"] = count_field("Reneges", BOOKS)
        if bidding and rules.blind_min_bid is not None:
            self.fields[f"{side}_blind"] = forms.BooleanField(label="The bid was blind", required=False)
        offered = (("nil", "Nil", rules.nil_points), ("blind", "Blind nil", rules.blind_nil_points))
        nils = [(key, label) for key, label, points in offered if points is not None]
        for which in ("First", "Second") if bidding and nils else ():
            name = f"{side}_{which.lower()}_nil"
            self.fields[name] = forms.ChoiceField(
                label=f"{which} nil", required=False, choices=[("", "None"), *nils]
            )
            self.fields[f"{name}_books"] = count_field(f"Books that the {which.lower()} nil took", BOOKS)

    def _fill(self, side: Side, play: Play) -> None:
        for key in ("bid", "books", "blind", "reneges"):
            self.initial[f"{side}_{key}"] = getattr(play, key)
        for which, nil in zip(("first", "second"), play.nils, strict=False):
            self.initial[f"{side}_{which}_nil"] = "blind" if nil.blind else "nil"
            self.initial[f"{side}_{which}_nil_books"] = nil.books

    def _play(self, side: Side) -> Play:
        data = self.cleaned_data
        nils = tuple(
            Nil(data[f"{name}_books"] or 0, data[name] == "blind")
            for name in (f"{side}_first_nil", f"{side}_second_nil")
            if data.get(name)
        )
        blind, reneges = bool(data.get(f"{side}_blind")), data[f"{side}_reneges"] or 0
        kept = self.old[side].foul_books if self.old and f"{side}_foul_books" not in self.data else 0
        foul_books = data.get(f"{side}_foul_books") or kept
        return Play(data[f"{side}_books"], data.get(f"{side}_bid"), blind, nils, reneges, foul_books)

    def _blind_stands(self, sheet: GameSheet, index: int, hand: Hand, old: Hand) -> bool:
        """Whether the hand keeps a blind bid that is now illegal. A new one by either team is refused."""
        too_soon = [side for side in SIDES if not may_go_blind(sheet.rules, sheet.state_before(index), side)]
        for side in too_soon:
            if _is_blind(hand[side]) and not _is_blind(old[side]):
                team = sheet.game.team(side)
                raise Refusal("not_far_enough_behind", f"{team} are not far enough behind to bid blind.")
        return any(_is_blind(hand[side]) for side in too_soon)

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        a, b = (self._play(side) for side in SIDES)
        if self.old:
            index = self.place_on(sheet)
            stands = self.old.stands and self._blind_stands(sheet, index, Hand(a, b), self.old)
            if (a.foul_books, b.foul_books) != (self.old.a.foul_books, self.old.b.foul_books):
                fouls.restate(sheet.game, sheet.lines[index].row.hand, Hand(a, b))
            return entries.replace(change, sheet, index, Hand(a, b, stands), **self.signed())
        results.desk_keeps_score(change, sheet.game)
        if self.line:
            return entries.add(change, sheet, Hand(a, b), index=self.place_on(sheet), **self.signed())
        if self.cleaned_data["number"] != sheet.state.hands + 1:
            raise Refusal(
                "changed", f"Hand {self.cleaned_data['number']} has just been entered by somebody else."
            )
        missed_at = None if self.fixes_the_line else len(sheet.lines)
        return entries.add(change, sheet, Hand(a, b), index=missed_at, **self.signed())


class MissedHandForm(HandForm):
    intro = "A hand that was played and never entered. The hands from here on each move down one."
    fixes_the_line = False


def _is_blind(play: Play) -> bool:
    return play.blind or any(nil.blind for nil in play.nils)
