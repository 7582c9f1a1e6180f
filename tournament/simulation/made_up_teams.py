from uuid import NAMESPACE_OID, uuid5

from tournament.models import Event, Member, Team
from tournament.services.players.members import first_members

_FIRST_WORDS = "Bold Blind Late Lucky Quiet Sly Steady Wild Sunday Midnight Corner"
_SECOND_WORDS = "Aces Books Jokers Deuces Dealers Trumps Cutters Queens Bidders Bags"
_GIVEN_NAMES = "Ada Bo Cal Dee Eli Fay Gus Hana Ike June Kofi Lena Max"
_FAMILY_NAMES = "Abbott Banks Cole Diaz Ellis Ford Grant Hayes Ito Jones Khan"


def enter_made_up_teams(event: Event, teams: int) -> None:
    """Create the teams, with fixed player ids so that a seed always gives the same export."""
    made = Team.objects.bulk_create(made_up_team(event, index) for index in range(teams))
    members = []
    for index, team in enumerate(made):
        names = [_name(_GIVEN_NAMES, _FAMILY_NAMES, 2 * index + seat) for seat in (0, 1)]
        for member in first_members(team, names, checked_in=True):
            member.uuid = member.player = uuid5(NAMESPACE_OID, f"{team.seed} {member.seat} {member.name}")
            members.append(member)
    Member.objects.bulk_create(members, batch_size=500)


def made_up_team(event: Event, index: int) -> Team:
    """Unsaved, and seeded in the order of `index`, from 0."""
    name = _name(_FIRST_WORDS, _SECOND_WORDS, index)
    return Team(event=event, name=name, seed=index + 1, uuid=uuid5(NAMESPACE_OID, name))


def _name(first_words: str, second_words: str, index: int) -> str:
    """The lists' lengths share no factor, so every pair of words comes up before any comes again."""
    firsts, seconds = first_words.split(), second_words.split()
    name = f"{firsts[index % len(firsts)]} {seconds[index % len(seconds)]}"
    lap = index // (len(firsts) * len(seconds))
    return f"{name} {lap + 1}" if lap else name
