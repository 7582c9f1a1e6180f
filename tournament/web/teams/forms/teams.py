from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from tournament import hooks
from tournament.domain.rosters import names
from tournament.domain.rosters.merging import joined_contacts
from tournament.domain.rosters.values import MAX_CONTACT, MAX_NAME, MAX_TEAMS, Listed
from tournament.models import Member, Team
from tournament.web.guards.form_state import digest

CASH = "Cash"


class NameField(forms.CharField):
    def __init__(self, label: str, *, required: bool = False, help_text: str = "") -> None:
        widget = forms.TextInput({"autocomplete": "off", "dir": "auto"})
        super().__init__(
            label=label, required=required, help_text=help_text, max_length=MAX_NAME, widget=widget
        )

    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        super().validate(value)
        rest, contacts = names.without_contacts(value)
        if contacts and (rest or "@" in value):
            raise forms.ValidationError(
                "Everyone can see this name, so leave out phone numbers and email addresses."
            )


def contact_field(label: str, help_text: str = "") -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=False, max_length=MAX_CONTACT)


class TeamForm(forms.Form):
    """One player with no team name is a solo player."""

    name = NameField("Team name")
    player_1 = NameField("Player 1")
    player_2 = NameField("Player 2")

    def clean_player_2(self) -> str:
        return names.person_in(self.cleaned_data["player_2"])

    def clean(self) -> dict[str, Any]:
        if not (self.errors or any(map(self.cleaned_data.get, ("name", "player_1", "player_2")))):
            self.add_error("name", "Give the team's name, or its players.")
        return self.cleaned_data

    def listed(self) -> Listed:
        data = self.cleaned_data
        players = tuple(filter(None, (data["player_1"], data["player_2"])))
        name = data["name"] or (names.name_after(players) if len(players) == 2 else "")
        seats = [seat for seat in (1, 2) if data[f"player_{seat}"]]
        contacts = tuple(names.tidy(data.get(f"contact_{seat}", "")) for seat in seats)
        contact = joined_contacts([data.get("contact", ""), *contacts], limit=None)
        return Listed(name, players, contact=contact, contacts=contacts, paid=data.get("paid", False))


class DeskTeamForm(TeamForm):
    """Its players' names complete from earlier nights. `regular_1` and `regular_2` hold who was chosen."""

    def regulars(self, entry: Team | Member) -> dict[Member, UUID]:
        people = entry.sat_in(None) if isinstance(entry, Team) else [entry]
        seats = [seat for seat in (1, 2) if self.cleaned_data[f"player_{seat}"]]
        chosen = {}
        for member, seat in zip(people, seats, strict=False):
            with suppress(ValueError):
                chosen[member] = UUID(self.data.get(f"regular_{seat}", ""))
        return chosen


class NewTeamForm(DeskTeamForm):
    checked_in = forms.BooleanField(label="They are here: check them in", required=False, initial=True)
    paid_by = forms.ChoiceField(label="Paid now", required=False, initial="", widget=forms.RadioSelect)

    def __init__(self, data: QueryDict | None, methods: Sequence[str] = (), **options: Any) -> None:
        super().__init__(data, **options)
        choices = [("", "Not yet"), *((method, method) for method in (CASH, *methods))]
        self.fields["paid_by"].choices = choices  # type: ignore[attr-defined]


class EditTeamForm(DeskTeamForm):
    name = NameField("Team name", required=True)
    contact_1 = contact_field("Player 1's phone or email")
    contact_2 = contact_field("Player 2's phone or email")
    contact = contact_field("The team's phone or email", "Only directors see these.")
    paid = forms.BooleanField(label="Paid", required=False)
    method = forms.ChoiceField(label="How", required=False)

    def __init__(self, data: QueryDict | None, team: Team) -> None:
        charges = hooks.fees.charges(team.event)
        self.charge = charges.of(team)
        initial = {"name": team.name, "contact": team.shared_contact, "paid": self.charge.paid}
        for one in team.seated:
            initial |= {f"player_{one.seat}": one.name, f"contact_{one.seat}": one.contact}
        super().__init__(data, initial=initial)
        self.asks_how = bool(charges.methods and self.charge.owed_cents)
        choices = [("", CASH), *((method, method) for method in charges.methods)]
        self.fields["method"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        for seat in (1, 2):
            field = f"contact_{seat}"
            is_given = field in self.changed_data and self.cleaned_data.get(field)
            if is_given and self.cleaned_data.get(f"player_{seat}") == "":
                self.add_error(field, "Name this player, or give this as the team's.")
        return super().clean()


class SignUpForm(TeamForm):
    field_order = ["player_1", "player_2", "name", "contact"]

    name = NameField("Team name", help_text="Leave it blank to play under your own names.")
    player_1 = NameField("Your name", required=True)
    player_2 = NameField(
        "Your partner's name", help_text="No partner? Leave it blank, and the director will find you one."
    )
    contact = contact_field("Phone or email (optional)", "Only the directors see this.")
    may_write = forms.BooleanField(label="The host may write to me about later events", required=False)

    def __init__(self, data: QueryDict | None = None, terms: str = "") -> None:
        super().__init__(data)
        self.terms = terms
        self.terms_mark = digest(terms)
        """The check box's value, so that a page opened before the terms changed cannot agree to them."""

    @property
    def agreed(self) -> bool:
        return self.data.get("agree") == self.terms_mark

    def listed(self) -> Listed:
        """The contact is the signer's own."""
        listed = super().listed()
        return replace(listed, contacts=(listed.contact,))

    def clean_player_1(self) -> str:
        name: str = self.cleaned_data["player_1"]
        if names.is_pair(name):
            raise forms.ValidationError("Give one name here, and your partner's below.")
        return name

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("name") and self.cleaned_data.get("player_2") == "":
            self.add_error(
                "player_2", "A team needs two. Name your partner, or clear the team name to be paired up."
            )
        if self.terms and not self.agreed:
            changed = "The terms have changed since you opened this page. " * bool(self.data.get("agree"))
            self.add_error(None, f"{changed}To sign up, read the terms and check the box below them.")
        return super().clean()


class CapForm(forms.Form):
    cap = forms.IntegerField(label="Team limit", required=False, min_value=2, max_value=MAX_TEAMS)
    waiting_list = forms.BooleanField(label="Past the limit, keep a waiting list", required=False)


class PersonForm(forms.Form):
    name = NameField("Name", required=True)
    contact = contact_field("Phone or email", "Only directors see this.")

    def clean_contact(self) -> str:
        return names.tidy(self.cleaned_data["contact"])
