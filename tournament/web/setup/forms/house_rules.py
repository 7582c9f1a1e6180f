from dataclasses import fields
from functools import cached_property
from typing import Any

from django import forms

from scoring import Refusal, Rules
from scoring.rules import RANGES
from tournament.domain.house_rules import rules_file
from tournament.domain.house_rules.examples import examples
from tournament.domain.house_rules.labels import GROUPS, LABELS, UNUSUAL
from tournament.domain.stages.table_rules import BIDDING_SENTENCES

_MAY_BE_EMPTY = {setting.name for setting in fields(Rules) if setting.type == int | None}


def rule_field(name: str) -> forms.Field:
    label = LABELS[name]
    if label.choices:
        return forms.ChoiceField(label=label.text, choices=label.choices, widget=forms.RadioSelect)
    if name not in RANGES:
        return forms.BooleanField(label=label.text, required=False)
    lowest, highest = RANGES[name]
    wanted = f"Enter a whole number from {lowest:,} to {highest:,}."
    return forms.IntegerField(
        label=label.text,
        help_text=label.hint,
        required=name not in _MAY_BE_EMPTY,
        min_value=lowest,
        max_value=highest,
        widget=forms.NumberInput({"placeholder": "none"} if name in _MAY_BE_EMPTY else {}),
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), wanted),
    )


class RulesForm(forms.Form):
    save_as = forms.CharField(
        label="Also keep these rules under a name",
        required=False,
        max_length=rules_file.LONGEST_NAME,
        help_text="They can then start any event or casual game here.",
    )
    started_from = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None, *, rules: Rules | None = None, **initial: str) -> None:
        super().__init__(data, initial={**(rules.as_dict() if rules else {}), **initial})
        self.fields.update({name: rule_field(name) for name in LABELS})
        self.rules = rules
        """What the form holds. For a posted form, None until it has been found valid."""

    def clean(self) -> None:
        if LABELS.keys() & self.errors.keys():
            return
        floor, target = self.cleaned_data["floor"], self.cleaned_data["target"]
        if floor is not None and target is not None and floor >= target:
            self.add_error("floor", "This must be below the points to win.")
            return
        try:
            self.rules = Rules(**{name: self.cleaned_data[name] for name in LABELS})
        except Refusal as refusal:
            self.add_error(None, refusal.message)

    @cached_property
    def groups(self) -> list[dict[str, object]]:
        """The editor's sections. A row is a field, its worked example, and extra words for the search."""
        worked = examples(self.rules) if self.rules else {}
        groups: list[dict[str, object]] = []
        for title, labels in GROUPS.items():
            rows = [(self[name], worked.get(name, ""), label.also) for name, label in labels.items()]
            groups.append({"title": title, "rows": rows, "folded": title in UNUSUAL})
        return groups

    def unfolded(self) -> bool:
        """Whether to open the unusual settings: if one is in use, or the form has errors."""
        usual = Rules()
        names = (name for labels in UNUSUAL.values() for name in labels)
        return not self.rules or any(getattr(self.rules, name) != getattr(usual, name) for name in names)

    def faults(self) -> list[str]:
        """Every error with its field's name, for the bar that stays in view."""
        named = [f"{field.label}: {error}" for field in self for error in field.errors]
        return [*named, *map(str, self.non_field_errors())]


class RulesFileForm(forms.Form):
    file = forms.FileField(label="A rules file from another host")

    def clean_file(self) -> rules_file.RulesFile:
        try:
            return rules_file.read(self.cleaned_data["file"].read(rules_file.LARGEST + 1))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class BiddingForm(forms.Form):
    bidding_order = forms.ChoiceField(
        label="Who bids first",
        choices=[(order.value, sentence) for order, sentence in BIDDING_SENTENCES.items()],
        widget=forms.RadioSelect,
        help_text="The tablet prompts each bid in this order.",
    )


class TableRuleForm(forms.Form):
    topic = forms.CharField(max_length=40, required=False)
    text = forms.CharField(label="Rule", max_length=1000, required=False, widget=forms.Textarea({"rows": 2}))

    def clean(self) -> None:
        if self.cleaned_data.get("text") and self.cleaned_data.get("topic") == "":
            self.add_error("topic", "Give this rule a topic.")


TableRuleForms = forms.formset_factory(TableRuleForm, extra=2, max_num=40, validate_max=True, absolute_max=50)
