"""How a hand and a game of spades are scored. Standard library only, and no I/O.

The names in `__all__` are the public interface. The modules behind them are internal.
"""

from scoring.bids import may_go_blind
from scoring.entries import SIDES, Bonus, Entry, Forfeit, Hand, Nil, Penalty, Play, Result, Side, Time, other
from scoring.game import Step, apply, replay, steps
from scoring.hand import Line, SideScore, score_hand
from scoring.presets import PRESETS, read_rules
from scoring.refusals import Refusal
from scoring.rules import Rules
from scoring.sheet import Sheet, read_entry, read_sheet, read_start, write_entry, write_start, write_state
from scoring.state import GameState, Tally
from scoring.words import Section, describe, summarize

__all__ = [
    "PRESETS",
    "SIDES",
    "Bonus",
    "Entry",
    "Forfeit",
    "GameState",
    "Hand",
    "Line",
    "Nil",
    "Penalty",
    "Play",
    "Refusal",
    "Result",
    "Rules",
    "Section",
    "Sheet",
    "Side",
    "SideScore",
    "Step",
    "Tally",
    "Time",
    "apply",
    "describe",
    "may_go_blind",
    "other",
    "read_entry",
    "read_rules",
    "read_sheet",
    "read_start",
    "replay",
    "score_hand",
    "steps",
    "summarize",
    "write_entry",
    "write_start",
    "write_state",
]
