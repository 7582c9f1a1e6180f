"""Checking the rules before play: the main ones as questions and switches, and the finer readings."""

from copy import deepcopy
from typing import Any

from django import forms

from tournament.domain.house_rules.main_rules import Question, Setting, main_rules
from tournament.domain.house_rules.readings import readings
from tournament.domain.house_rules.scopes import Plans
from tournament.web.setup.forms.house_rules import rule_field
from tournament.web.setup.forms.stages import StageForm

Row = tuple[str, forms.BoundField | None, list[tuple[str, forms.BoundField, str]]]
"""A question's text, its switch, and its boxes, each with the words before and after it."""


class ReadingsForm(forms.Form):
    def __init__(self, data: Any, plans: Plans) -> None:
        super().__init__(data)
        self.plans, self.main_rules = plans, main_rules(plans)
        self.questions = [question for group in self.main_rules.values() for question in group]
        for question in self.questions:
            self.fields |= {setting.key: _main_field(setting, plans) for setting in question.settings}
            if question.if_yes is not None:
                number = self.fields[question.settings[0].key]
                self.fields[_switch_key(question)] = _switch(question.text, number.initial is not None)
                number.initial = question.if_yes if number.initial is None else number.initial
        self.readings = [reading for reading in readings(plans) if reading.name not in self.fields]
        for reading in self.readings:
            present = reading.value(plans)
            answers = dict(reading.answers)
            answers.setdefault(present, "As it is set under Rules and settings.")
            values = {_text(value): value for value in answers}
            self.fields[reading.name] = forms.TypedChoiceField(
                label=reading.label,
                choices=[(text, answers[value]) for text, value in values.items()],
                coerce=values.get,
                initial=_text(present),
                widget=forms.RadioSelect,
            )

    def clean(self) -> None:
        """A box that is switched off or left alone can neither change a stored rule nor be refused."""
        for question in self.questions:
            is_off = self.cleaned_data.get(_switch_key(question)) is False
            for setting in question.settings:
                box = self[setting.key]
                unused = is_off or (setting.name == "renege_books" and self["renege"].data == "set")
                untouched = box.data == box.field.widget.format_value(box.initial)
                if unused or (untouched and setting.value(self.plans) is not None):
                    self.errors.pop(setting.key, None)
                    self.cleaned_data.pop(setting.key, None)
            if is_off:
                self.cleaned_data[question.settings[0].key] = None

    def groups(self) -> list[tuple[str, list[Row]]]:
        return [(title, list(map(self._row, questions))) for title, questions in self.main_rules.items()]

    def _row(self, question: Question) -> Row:
        first = self[question.settings[0].key]
        if isinstance(first.field, forms.BooleanField):
            return question.text, first, []
        around = ((self[setting.key], setting.words.split("_")) for setting in question.settings)
        boxes = [(words[0], box, words[1]) for box, words in around]
        return question.text, None if question.if_yes is None else self[_switch_key(question)], boxes

    def finer_points(self) -> list[forms.BoundField]:
        return [self[reading.name] for reading in self.readings]


def _switch_key(question: Question) -> str:
    return f"has-{question.settings[0].key}"


def _switch(label: str, is_on: bool) -> forms.BooleanField:
    widget = forms.CheckboxInput({"role": "switch"})
    return forms.BooleanField(label=label, initial=is_on, required=False, widget=widget)


def _main_field(setting: Setting, plans: Plans) -> forms.Field:
    value = setting.value(plans)
    if isinstance(value, bool):
        return _switch(setting.label, value)
    name = setting.name
    field = rule_field(name) if setting.part == "rules" else deepcopy(StageForm.base_fields[name])
    field.label, field.help_text, field.initial, field.required = setting.label, "", value, True
    if isinstance(field, forms.ChoiceField):
        field.widget = forms.Select(choices=field.widget.choices)
    field.widget.attrs.pop("placeholder", None)
    field.widget.attrs["aria-label"] = setting.label
    return field


def _text(value: object) -> str:
    return ",".join(value) if isinstance(value, tuple) else str(value)
