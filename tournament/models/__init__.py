"""Fields and constraints. Writes belong in `services`."""

from tournament.models.devices import Device, Operation, TeamKey
from tournament.models.events import Event, LogLine, Screen, Table
from tournament.models.games import Entry, Game
from tournament.models.players import Member
from tournament.models.sign_ups import SeenSignUp
from tournament.models.site import (
    ClockJump,
    ErasureDone,
    FormerAccess,
    PrintedCards,
    SavedRules,
    SentForm,
    Site,
)
from tournament.models.staff import Invitation, Staff
from tournament.models.stages import BonusWins, Bye, Draw, Entrant, Round, Stage
from tournament.models.teams import Team
