"""Reads the long lists of an export: its games, what the tablets sent, and the log."""

from collections.abc import Iterator, Sequence

from django.db.models import Model

from scoring import Refusal
from tournament.domain.house_rules.json_text import parse
from tournament.models import Entry, Game, LogLine, Operation
from tournament.transfer import document as doc
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.faults import Fault, blaming, optional_link, placing_faults
from tournament.transfer.loading.games import RoundOfFile, read_game
from tournament.transfer.spool import LongList, Spool


def read_play(
    document: doc.Document, rounds: list[RoundOfFile], spool: Spool, contents: Contents
) -> Iterator[Sequence[Model]]:
    saved_games: dict[int, int] = {}
    with placing_faults(document, spool):
        for batch in spool.batches(_games(rounds, contents)):
            yield [game for _, game, _ in batch]
            yield [entry for _, _, entries in batch for entry in entries]
            saved_games.update((number, game.pk) for number, game, _ in batch)
        yield from spool.batches(_operation(part, contents) for part in document.operations)
        yield from spool.batches(_log_line(part, saved_games, contents) for part in document.log)


def _games(rounds: list[RoundOfFile], contents: Contents) -> Iterator[tuple[int, Game, list[Entry]]]:
    """Yield the games by id, which is their order of creation."""
    places = [
        (number if isinstance(number, int) else 0, games, index, round_)
        for round_ in rounds
        for games in (round_.part.games, round_.part.draft_games)
        if isinstance(games, LongList)
        for index, number in enumerate(games.unchecked("id"))
    ]
    last_id, clashes = None, set[tuple[str, object]]()
    for _, games, index, round_ in sorted(places, key=lambda place: place[0]):
        part = games[index]
        if part.id == last_id:
            raise Fault(part, f"is {part.id}, which an earlier game already has", "id")
        last_id = part.id
        game, entries = read_game(part, round_, contents)
        for sentence, value in _exclusive_to(game):
            if (sentence, value) in clashes:
                raise Refusal("bad_input", sentence.format(value))
            clashes.add((sentence, value))
        yield part.id, game, entries


def _exclusive_to(game: Game) -> Iterator[tuple[str, object]]:
    """Yield (error message, value) for each value that no other game may share."""
    yield "Two games have the id {}.", game.uuid
    if game.status in Game.AT_TABLE:
        if game.table:
            yield "Two games are being played at {}.", game.table
        yield from (("{} are playing two games at once.", team) for team in (game.a, game.b))


def _operation(part: doc.Operation, contents: Contents) -> Operation:
    with blaming(part, "text"):
        if not isinstance(parse(part.text), dict):
            raise Fault(part, "must hold an object", "text")
    return contents.row(part, event=contents.event)


def _log_line(part: doc.LogLine, saved_games: dict[int, int], contents: Contents) -> LogLine:
    return contents.row(part, event=contents.event, game_id=optional_link(part, "game", saved_games))
