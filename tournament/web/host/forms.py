"""Making an account, signing in, and the host's choices."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User

PASSWORD_HINT = "At least 8 characters. A few words together work well."


class NewAccountForm(UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Your name"
        self.fields["username"].help_text = "One word. You sign in with it, and the log shows it."
        self.fields["username"].error_messages["invalid"] = (
            "Use letters, digits and . _ - @ +, with no spaces."
        )
        self.fields["password1"].help_text = PASSWORD_HINT
        self.fields["password2"].label = "The password again"
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That name or password is wrong."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Your name"

    def clean_username(self) -> str:
        """A phone's keyboard capitalises the name, and no two accounts differ by case alone."""
        typed: str = self.cleaned_data["username"]
        return User.objects.filter(username__iexact=typed).values_list("username", flat=True).first() or typed


class SiteForm(forms.Form):
    remote_sign_in = forms.BooleanField(
        required=False,
        label="Let staff sign in from other devices",
        help_text="For a judge with a phone, or a second laptop. The hall's Wi-Fi carries plain http, so "
        "someone on the same network could overhear a password or take over a sign-in. Use passwords that "
        "you use nowhere else.",
    )
    casual_games = forms.BooleanField(
        required=False,
        label="Let anyone score a casual game",
        help_text="One game on the tablet screen, outside any event. Scorekeepers can practise with it.",
    )
