"""Fields and constraints. Writes belong in `services`."""

from tournament.models.devices import Device as Device
from tournament.models.devices import Operation as Operation
from tournament.models.events import Event as Event
from tournament.models.events import LogLine as LogLine
from tournament.models.events import Screen as Screen
from tournament.models.events import Table as Table
from tournament.models.games import Entry as Entry
from tournament.models.games import Game as Game
from tournament.models.site import ClockJump as ClockJump
from tournament.models.site import FormerAccess as FormerAccess
from tournament.models.site import PrintedCards as PrintedCards
from tournament.models.site import SavedRules as SavedRules
from tournament.models.site import SentForm as SentForm
from tournament.models.site import Site as Site
from tournament.models.staff import Invitation as Invitation
from tournament.models.staff import Staff as Staff
from tournament.models.stages import Bye as Bye
from tournament.models.stages import Draw as Draw
from tournament.models.stages import Entrant as Entrant
from tournament.models.stages import Round as Round
from tournament.models.stages import Stage as Stage
from tournament.models.teams import Solo as Solo
from tournament.models.teams import Team as Team
