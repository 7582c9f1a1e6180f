"""Reads a game of an export, and replays it: no stored score is taken on trust."""

from typing import get_args
from uuid import UUID

import scoring
from scoring import SIDES, Hand
from tournament.domain.stages.values import Bracket, Depth
from tournament.domain.tablet_protocol import bids_of, read_bids
from tournament.models import Draw, Entry, Game, Round, Team
from tournament.queries.games import GameSheet, load_sheet
from tournament.services.games import summary
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.node import Node

MOST_VERSIONS = 10_000


def read_game(node: Node, round_: Round, draw: Draw, entrants: dict[int, Team], contents: Contents) -> None:
    # A void game outlives its teams' places in the stage, if the cut is made again.
    teams = contents.teams if node.data.get("status") == Game.Status.VOID else entrants
    game = node.row(
        Game,
        event=contents.event,
        stage=round_.stage,
        round=round_,
        draw=draw,
        a=node.link("a", teams),
        b=node.link("b", teams),
        table=node.optional_link("table", contents.tables),
    )
    if node.number("id") in contents.games:
        raise node.fault(f"is {node.number('id')}, which an earlier game already has", "id")
    node.one_of("bracket", tuple(Bracket))
    node.one_of("depth", ("", *get_args(Depth)))
    node.one_of("went_on", ("", *SIDES))
    with node.blaming("rules"):
        game.rules = scoring.read_rules(game.rules).as_dict()
    with node.blaming("start"):
        scoring.read_start(game.start)
    _read_table_talk(node, game)

    versions = _versions(node, game)
    with node.blaming("versions"):
        sheet = load_sheet(game, [version for version in versions if version.current])
    summary.copy_replay(sheet)
    _check_sheet(node, sheet)
    _check_status(node, game)
    contents.games[node.number("id")] = game
    contents.entries += versions


def _versions(node: Node, game: Game) -> list[Entry]:
    ids: set[UUID] = set()
    versions = []
    for each in node.children("versions", MOST_VERSIONS):
        version = each.row(Entry, game=game)
        each.claim("uuid", version.uuid, ids)
        with each.blaming("data"):
            version.data = scoring.write_entry(scoring.read_entry(version.data))
        versions.append(version)
    return versions


def _read_table_talk(node: Node, game: Game) -> None:
    """The tablet's notes on the deal and the horn, and its locked bids."""
    dealing = node.child("dealing") if "dealing" in node.data else Node({})
    for key in ("deal", "horn"):
        if dealing.data.get(key) is not None:
            dealing.child(key).number("hand")
    if game.bids is not None:
        number = node.child("bids").number("hand", 1)
        with node.blaming("bids"):
            game.bids = {"hand": number, **bids_of(read_bids(game.bids))}


def _check_sheet(node: Node, sheet: GameSheet) -> None:
    hand, slot = sheet.start.hands, 0
    for line in sheet.lines:
        hand, slot = (hand + 1, 0) if isinstance(line.entry, Hand) else (hand, slot + 1)
        if (line.row.hand, line.row.slot) != (hand, slot):
            raise node.fault("has current versions that are not numbered in order", "versions")
    with node.blaming("entries"):
        listed = [scoring.read_entry(entry) for entry in node.items("entries", MOST_VERSIONS)]
    state, counted = sheet.as_exported
    if listed != [line.entry for line in counted]:
        raise node.fault(
            "differs from the game's versions. Load the file unchanged, then correct it", "entries"
        )
    if node.data.get("score") != {"a": state.a.score, "b": state.b.score}:
        raise node.fault(f"is not what the entries add up to, {state.a.score} and {state.b.score}", "score")
    if node.data.get("winner") != state.winner:
        raise node.fault("is not what the entries give", "winner")


def _check_status(node: Node, game: Game) -> None:
    finished, undecided = (
        game.status == Game.Status.FINISHED,
        game.status in (Game.Status.PENDING, Game.Status.VOID),
    )
    faults = {
        "has a team playing itself": game.a is game.b,
        "is finished, but its entries do not end it": finished and not game.ended_by,
        "is finished, but has no finished_at": finished and game.finished_at is None,
        f"is {game.status}, but its entries have ended it": game.ended_by and not finished and not undecided,
        f"is {game.status}, but has no table": game.table is None
        and game.status in (Game.Status.READY, Game.Status.PLAYING),
        "must be a draft exactly when its draw is": (game.status == Game.Status.DRAFT)
        != (game.draw.published_at is None),
        "is published, but its stage has not started": game.status in Game.LIVE and not game.stage.started_at,
        "has a later revision than the event": game.revision > game.event.revision,
    }
    for problem, found in faults.items():
        if found:
            raise node.fault(problem)
