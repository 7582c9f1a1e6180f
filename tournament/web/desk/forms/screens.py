from django import forms

from tournament.models import Screen


class ScreenForm(forms.Form):
    view = forms.TypedChoiceField(label="Shows", choices=Screen.View.choices, coerce=Screen.View)
    theme = forms.TypedChoiceField(label="Theme", choices=Screen.Theme.choices, coerce=Screen.Theme)


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label="Announcement",
        max_length=200,
        required=False,
        help_text="It shows on every screen and every phone until you take it down.",
    )
