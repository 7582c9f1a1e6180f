from collections.abc import Iterator

from django import forms
from django.utils import timezone

from scoring import SIDES, Result
from tournament.domain import final_scores
from tournament.queries.clock import clock_of
from tournament.queries.draws import goes_by_margins, seeks_top_scorer
from tournament.queries.games import GameSheet
from tournament.services.change import Change
from tournament.services.games import corrections
from tournament.web.desk.forms.score_sheet import SheetForm, radio_field, score_field


class ResultForm(SheetForm):
    title = "Final score"
    button = "Record the result"

    def build(self) -> None:
        for side in SIDES:
            self.fields[f"{side}_score"] = score_field("Final score", required=False)
        choices = [("", "The higher score"), *self.teams]
        self.fields["winner"] = radio_field("Winner", choices, required=False, initial="")
        if self.sheet.state.over and isinstance(old := self.sheet.counted[-1].entry, Result):
            self.title = "Fix the final score"
            a, b = old.score or (None, None)
            self.initial.update(a_score=a, b_score=b)
            # Where the scores named the winner, corrected scores must name the new one.
            if a is None or b is None or a == b or (a > b) != (old.winner == "a"):
                self.initial["winner"] = old.winner

    def clean(self) -> None:
        data = self.cleaned_data
        a, b = data.get("a_score"), data.get("b_score")
        if self.errors:
            return
        if (a is None) != (b is None):
            raise forms.ValidationError("Give both scores, or neither.")
        if not data["winner"] and a == b:
            raise forms.ValidationError("Choose the winner: the scores do not say who it is.")
        data["score"] = None if a is None or b is None else (a, b)
        data["winner"] = data["winner"] or ("a" if data["score"][0] > data["score"][1] else "b")
        if found := list(_doubts(self.sheet, Result(data["winner"], data["score"]))):
            label = "These scores are right" if data["score"] else "Record it without scores"
            self.fields["sure"] = forms.BooleanField(label=label, required=False)
            if not self.data.get("sure"):
                raise forms.ValidationError(f"{' '.join(found)} Correct it, or check the box if it is right.")

    def edit(self, change: Change, sheet: GameSheet) -> GameSheet:
        result = Result(self.cleaned_data["winner"], self.cleaned_data["score"])
        return corrections.add_ruling(change, sheet, result, **self.signed())


def _doubts(sheet: GameSheet, result: Result) -> Iterator[str]:
    """Warnings about a final score that is possible, but probably a typing mistake."""
    game, rules, winner = sheet.game, sheet.rules, sheet.game.team(result.winner)
    if result.score is None:
        if seeks_top_scorer(game.round):
            yield f"Without scores, {winner} cannot be the top scorer, who next meets the team with the bye."
        elif goes_by_margins(game):
            yield "The two widest wins go to the final, so this game needs its scores."
        elif not game.stage.eliminates:
            yield "Scores break ties in the standings. Without them, this counts as an average win."
        return
    time_up = clock_of(game, game.finished_at or timezone.now()).time_up
    yield from final_scores.doubts(rules, result.score, result.winner, winner.name, time_up=time_up)
