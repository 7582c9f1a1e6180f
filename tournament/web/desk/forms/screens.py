from typing import Any

from django import forms

from tournament.models import Screen


class ScreenForm(forms.Form):
    view = forms.TypedChoiceField(label="Shows", choices=Screen.View.choices, coerce=Screen.View)
    theme = forms.TypedChoiceField(label="Theme", choices=Screen.Theme.choices, coerce=Screen.Theme)

    def __init__(self, *args: Any, in_season: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (in_season or self.initial.get("view") == Screen.View.SEASON):
            offered = [choice for choice in Screen.View.choices if choice[0] != Screen.View.SEASON]
            self.fields["view"].choices = offered  # type: ignore[attr-defined]


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label="Announcement",
        max_length=200,
        required=False,
        help_text="It shows on every screen and every phone until you take it down.",
    )
