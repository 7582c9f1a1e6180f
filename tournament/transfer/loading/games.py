"""Reads a game of an export, and replays it rather than trust its stored score."""

from typing import NamedTuple

import scoring
from scoring import Hand
from tournament.domain.fouls import Foul
from tournament.domain.stages.values import Bracket
from tournament.domain.tablet_protocol import read_bids
from tournament.models import Draw, Entry, Game, Round, Team
from tournament.queries.games import GameSheet, load_sheet
from tournament.services.games import summary
from tournament.transfer import document as doc
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.faults import Fault, blaming, check_choice, check_unique, link


class RoundOfFile(NamedTuple):
    """A round, with the draws and the teams that its games may name."""

    part: doc.Round
    row: Round
    draws: dict[int, Draw]
    entrants: dict[int, Team]


def read_game(part: doc.Game, within: RoundOfFile, contents: Contents) -> tuple[Game, list[Entry]]:
    _, round_, draws, entrants = within
    # A void game outlives its teams' places in the stage, if the cut is made again.
    teams = contents.teams if part.status == Game.Status.VOID else entrants
    draw, a, b = link(part, "draw", draws), link(part, "a", teams), link(part, "b", teams)
    game = contents.row(part, event=contents.event, stage=round_.stage, round=round_, draw=draw, a=a, b=b)
    game.lineup_a, game.lineup_b = (contents.lineups.get((team, str(game.uuid))) for team in (part.a, part.b))
    check_choice(part, "bracket", tuple(Bracket))
    with blaming(part, "rules"):
        game.rules = scoring.read_rules(game.rules).as_dict()
    with blaming(part, "start"):
        scoring.read_start(game.start)
    if part.bids is not None:
        with blaming(part, "bids"):
            game.bids = read_bids(game.bids).stored()
    for number, foul in enumerate(part.dealing.get("fouls", ())):
        with blaming(part, f"dealing.fouls[{number}]"):
            Foul.model_validate(foul)

    check_unique(part.versions, "uuid")
    versions = [_version(each, game) for each in part.versions]
    with blaming(part, "versions"):
        sheet = load_sheet(game, [version for version in versions if version.current])
    summary.copy_replay(sheet)
    _check_sheet(part, sheet)
    _check_status(part, game)
    return game, versions


def _version(part: doc.Version, game: Game) -> Entry:
    with blaming(part, "data"):
        return part.row(game=game, data=scoring.write_entry(scoring.read_entry(part.data)))


def _check_sheet(part: doc.Game, sheet: GameSheet) -> None:
    hand, slot = sheet.start.hands, 0
    for line in sheet.lines:
        hand, slot = (hand + 1, 0) if isinstance(line.entry, Hand) else (hand, slot + 1)
        if (line.row.hand, line.row.slot) != (hand, slot):
            raise Fault(part, "has current versions that are not numbered in order", "versions")
    with blaming(part, "entries"):
        listed = [scoring.read_entry(entry) for entry in part.entries]
    state, counted = sheet.as_exported
    if listed != [line.entry for line in counted]:
        raise Fault(
            part, "differs from the game's versions. Load the file unchanged, then correct it", "entries"
        )
    if part.score != doc.Score(a=state.a.score, b=state.b.score):
        raise Fault(part, f"is not what the entries add up to, {state.a.score} and {state.b.score}", "score")
    if part.winner != state.winner:
        raise Fault(part, "is not what the entries give", "winner")


def _check_status(part: doc.Game, game: Game) -> None:
    status, is_draft = Game.Status, game.draw.published_at is None
    finished, undecided = game.status == status.FINISHED, game.status in (status.PENDING, status.VOID)
    faults = {
        "has a team playing itself": game.a is game.b,
        "is finished, but its entries do not end it": finished and not game.ended_by,
        "is finished, but has no finished_at": finished and game.finished_at is None,
        f"is {game.status}, but its entries have ended it": game.ended_by and not finished and not undecided,
        f"is {game.status}, but has no table": game.status in Game.AT_TABLE and not (undecided or game.table),
        "must be a draft exactly when its draw is": (game.status == status.DRAFT) != is_draft,
        "is published, but its stage has not started": game.status in Game.LIVE and not game.stage.started_at,
        "has a later revision than the event": game.revision > game.event.revision,
    }
    for problem, found in faults.items():
        if found:
            raise Fault(part, problem)
