from django import forms

from tournament.services.draw.tables import MOST_TABLES
from tournament.web.setup.forms.stages import time_field


class ForecastForm(forms.Form):
    teams = forms.IntegerField(min_value=2, max_value=1024)
    tables = forms.IntegerField(
        min_value=1,
        max_value=MOST_TABLES,
        required=False,
        widget=forms.NumberInput({"placeholder": "enough"}),
    )
    starts = time_field("Play starts")
    closes = time_field("The hall closes")
    minutes_a_hand = forms.FloatField(min_value=1, max_value=15, widget=forms.NumberInput({"step": "any"}))
