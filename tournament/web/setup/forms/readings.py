from collections.abc import Sequence
from typing import Any

from django import forms

from tournament.domain.house_rules.readings import readings
from tournament.domain.stages.formats import StagePlan

ON_TOP = 4


class ReadingsForm(forms.Form):
    """One question for each reading. An answer is posted as its value's text, so an old page stays right."""

    def __init__(self, data: Any, plans: Sequence[StagePlan]) -> None:
        super().__init__(data)
        for reading in readings(plans):
            present = reading.value(plans)
            answers = dict(reading.answers)
            answers.setdefault(present, "As it is set under Rules and settings.")
            values = {_text(value): value for value in answers}
            self.fields[reading.setting] = forms.TypedChoiceField(
                label=reading.question,
                choices=[(text, answers[value]) for text, value in values.items()],
                coerce=values.get,
                initial=_text(present),
                widget=forms.RadioSelect,
            )

    def on_top(self) -> list[forms.BoundField]:
        return list(self)[:ON_TOP]

    def finer_points(self) -> list[forms.BoundField]:
        return list(self)[ON_TOP:]


def _text(value: object) -> str:
    # No answer moves forfeits, and pages from before they were a tie-break do not name them.
    return ",".join(key for key in value if key != "forfeits") if isinstance(value, tuple) else str(value)
