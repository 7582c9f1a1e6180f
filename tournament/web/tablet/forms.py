from typing import Any

from django import forms
from django.utils.html import format_html

from scoring import summarize
from tournament.domain.house_rules.checks import problems
from tournament.domain.rosters.values import Listed
from tournament.domain.stages.formats import Timing
from tournament.queries.house_rules import named_rules


def _name(label: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=60, **options)


def _fit_for_sentences(name: str) -> str:
    """A score pad's headings are pronouns, which would read "Them win" and "Nil for We"."""
    return f"Team {name}" if name.casefold() in ("us", "them", "we", "they") else name


class CasualGameForm(forms.Form):
    # Sentences treat a team's name as a plural: "Aces win", "Nil for Kings".
    a_name = _name("First team", initial="Aces")
    a_player_1 = _name("Player", required=False)
    a_player_2 = _name("Partner", required=False)
    b_name = _name("Second team", initial="Kings")
    b_player_1 = _name("Player", required=False)
    b_player_2 = _name("Partner", required=False)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.named = named_rules()
        label = '<span><b><bdi>{}</bdi></b><br><span class="hint">{}</span></span>'
        choices = [
            (key, format_html(label, each.title, summarize(each.rules))) for key, each in self.named.items()
        ]
        self.fields["rules"] = forms.ChoiceField(
            label="Rules", widget=forms.RadioSelect, initial="ace-high", choices=choices
        )

    def clean_a_name(self) -> str:
        return _fit_for_sentences(self.cleaned_data["a_name"])

    def clean_b_name(self) -> str:
        name = _fit_for_sentences(self.cleaned_data["b_name"])
        if name.casefold() == self.cleaned_data.get("a_name", "").casefold():
            raise forms.ValidationError("The two teams need different names.")
        return name

    def clean_rules(self) -> str:
        key: str = self.cleaned_data["rules"]
        if faults := problems(self.named[key].rules, Timing()):
            raise forms.ValidationError(
                ["A casual game has no clock, so these rules cannot be used.", *faults]
            )
        return key

    def teams(self) -> list[Listed]:
        data = self.cleaned_data
        players = {side: (data[f"{side}_player_1"], data[f"{side}_player_2"]) for side in "ab"}
        return [Listed(data[f"{side}_name"], tuple(filter(None, pair))) for side, pair in players.items()]
