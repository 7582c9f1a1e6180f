"""Taking one person out of one event, and leaving their partner and their namesakes as they are."""

from collections.abc import Iterable, Sequence
from itertools import count

from django.contrib.auth.models import User
from django.db.models import Model

from tournament.domain.rosters.names import key, without_contacts
from tournament.domain.rosters.values import MAX_NAME
from tournament.domain.scrubbing import NO_CONTACT, Scrubber, has_a_word_of, is_full, pieces, team_without
from tournament.models import Event, LogLine, Member, SentForm, Team
from tournament.queries.people import spellings_of
from tournament.services.players import stored_text


def everyone_in(event: Event) -> tuple[list[Team], list[Member]]:
    teams = list(event.teams.with_members())
    solos = [one for one in event.members.all() if not one.team_id]
    return teams, [*(one for team in teams for one in team.people), *solos]


def called(members: Iterable[Member], names: Iterable[str]) -> list[Member]:
    """Those who have one of these names, or had it before a correction."""
    wanted = set(map(key, names))
    return [one for one in members if not wanted.isdisjoint(map(key, spellings_of([one])))]


def _partners_contact(team: Team, leaving: Sequence[Member]) -> str:
    """What stays of a team's shared contact: the parts that a partner gave as theirs, or that name one."""
    if not team.shared_contact:
        return ""
    gone = {one.uuid for one in leaving}
    partners = [one for one in team.people if one.uuid not in gone]
    given = Member.objects.filter(player__in=[one.player for one in partners]).values_list(
        "contact", flat=True
    )
    known = {part for contact in given for part in contact.split(", ")}

    def is_named(part: str, people: Sequence[Member]) -> bool:
        return has_a_word_of(part, [one.name for one in people])

    parts = team.shared_contact.split(", ")
    return ", ".join(
        part for part in parts if part in known or (is_named(part, partners) and not is_named(part, leaving))
    )


def contacts_of(theirs: Sequence[Member]) -> set[str]:
    """The phone numbers and email addresses that go with them."""

    def within(text: str) -> set[str]:
        return set(without_contacts(text)[1])

    found = {contact for one in theirs for contact in within(one.contact)}
    for team in filter(None, (one.team for one in theirs)):
        found |= within(team.shared_contact) - within(_partners_contact(team, theirs))
    return found


class EventErasure:
    """Making one changes the members and teams, in memory. They need never have been saved."""

    def __init__(
        self,
        stand_in: str,
        spellings: set[str],
        contacts: set[str],
        own: list[Member],
        teams: list[Team],
        members: list[Member],
    ) -> None:
        self.stand_in, self.spellings, self.own = stand_in, spellings, own
        self.own_teams = [one.team for one in own if one.team]
        others = [one for one in members if one.name and one not in own]
        namesakes = called(others, spellings)
        self.namesakes_teams = [one.team for one in namesakes if one.team and one.team not in self.own_teams]
        self.others = [one.name for one in others]
        self.teammates = [one.name for one in others if one.team in self.own_teams]
        self.staff = set(User.objects.values_list("username", flat=True))
        for team in self.own_teams:
            team.shared_contact, team.former_names = _partners_contact(team, own), []
        for one in own:
            one.name, one.former_names, one.contact, one.erased = stand_in, [], "", True
        renamed = self._rename(teams)
        self.changed_teams = [*self.own_teams, *(team for team in teams if team.name in renamed.values())]

        keep = [*self.others, *(team.name for team in teams)]
        names, ways = dict.fromkeys(spellings, stand_in), dict.fromkeys(contacts, NO_CONTACT)
        words = dict.fromkeys(pieces(spellings, self.teammates) - set(self.others), stand_in)
        self.whole_name = Scrubber(names, keep)
        self.about_a_namesake = Scrubber(ways | renamed, keep)
        self.usual = Scrubber(names | ways | renamed, keep)
        self.about_them = Scrubber(words | names | ways | renamed, keep)
        # Where another name was typed over theirs, that team still has the contact details that came with it.
        self.in_a_contact = self.whole_name if own else Scrubber(names | ways, keep)

    def save(self, event: Event) -> bool:
        """Write it, and scrub the event's other rows in the database. Returns whether anything changed."""
        Member.objects.bulk_update(self.own, ["name", "former_names", "contact", "erased"])
        for team in self.changed_teams:
            team.save(update_fields=["name", "former_names", "shared_contact"])
        # The address of a sign-up's confirmation has the player's name in it.
        SentForm.objects.filter(led_to__contains=f"/{event.slug}/").filter(led_to__contains="?done=").delete()
        changed = bool(self.own or self.changed_teams)
        for row in stored_text.rows_holding(event, self.about_them.needles):
            if columns := self.scrub(row):
                row.save(update_fields=columns)
                changed = True
        return changed

    def scrub(self, row: Model) -> list[str]:
        """Change the row's text, in memory. Returns the columns that changed."""
        return stored_text.scrub(row, self._scrubber_for(row), self.in_a_contact, self.staff)

    def _scrubber_for(self, row: Model) -> Scrubber:
        """In a row that is about them, one word of their name is enough."""
        says = ""
        if isinstance(row, LogLine):
            sides, says = (row.team_a_id, row.team_b_id), row.sentence
            if any(team.pk in sides for team in self.own_teams):
                return self.about_them
            if any(team.pk in sides for team in self.namesakes_teams):
                return self.about_a_namesake
        elif account := getattr(row, "account", None):
            payers: list[Member | Team] = [*self.own, *self.own_teams]
            if any(account == each.account for each in payers):
                return self.about_them
            says = account.removed_name
        return self.about_them if self.whole_name(says) != says else self.usual

    def _rename(self, teams: list[Team]) -> dict[str, str]:
        """Each team's new name, by its old one."""
        whole = Scrubber(dict.fromkeys(filter(is_full, self.spellings), self.stand_in), self.others)
        taken, renamed = {key(team.name) for team in teams}, {}
        for team in teams:
            wanted = whole(team.name)
            if team in self.own_teams:
                wanted = team_without(team.name, self.spellings, self.teammates, self.stand_in, self.others)
            if wanted != team.name and team not in self.namesakes_teams:
                if len(wanted) > MAX_NAME or key(wanted) in taken:
                    wanted = next(name for n in count(team.seed) if key(name := f"Team {n}") not in taken)
                taken.add(key(wanted))
                renamed[team.name], team.name = wanted, wanted
        return renamed
