"""Choosing which lines of the log to see."""

from django import forms
from django.http import QueryDict

from tournament.models import Event


class LogFilter(forms.Form):
    def __init__(self, event: Event, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["table"] = forms.ModelChoiceField(
            event.tables.all(), required=False, empty_label="Every table"
        )
        self.fields["team"] = forms.ModelChoiceField(
            event.teams.order_by("name"), required=False, empty_label="Every team"
        )
