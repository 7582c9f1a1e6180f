from uuid import UUID

from scoring import SIDES, Hand, Refusal, Side
from tournament.domain.fouls import Foul, books_ruled, on_hand
from tournament.models import Game
from tournament.queries.devices import dealing_at, waiting_fouls
from tournament.queries.games import GameSheet
from tournament.queries.sentences import describe_fouls, where
from tournament.services.change import Change
from tournament.services.games import entries

MOST_HANDS_AHEAD = 20
"""How far past the desk's sheet a foul may be ruled, for a table on paper or out of touch."""


def rule(
    change: Change,
    sheet: GameSheet,
    foul: Foul,
    *,
    second: bool = False,
    uuid: UUID | None = None,
    why: str = "",
) -> GameSheet:
    """Take books from a side on one hand. If that hand is not entered yet, the ruling waits for it.

    A foul that the table has entered on that hand is taken to be this one, unless this is a `second`.
    """
    game, index = sheet.game, sheet.index_of_hand(foul.hand)
    if index is None:
        _check_to_come(sheet, foul.hand)
    ruled = list(dealing_at(game).fouls)
    unruled = books_lost(sheet, foul.hand, foul.side) - books_ruled(ruled, foul.hand, foul.side)
    if second and unruled:
        ruled.append(foul.model_copy(update={"books": unruled}))
    ruled.append(foul)
    entries.set_fouls(game, ruled)
    change.log("foul", f"{where(game)}: {describe_fouls(game, [foul])}.", game=game, why=why)
    hand = None if index is None else sheet.lines[index].entry
    if index is not None and isinstance(hand, Hand) and (fouled := on_hand(ruled, foul.hand, hand)) != hand:
        return entries.replace(change, sheet, index, fouled, uuid=uuid, why=why)
    change.save(game, "dealing")
    return sheet


def books_lost(sheet: GameSheet, number: int, side: Side) -> int:
    """What fouls cost a side on one hand, whether the table entered them or a judge ruled them."""
    index = sheet.index_of_hand(number)
    if index is not None and isinstance(hand := sheet.lines[index].entry, Hand):
        return hand[side].foul_books
    return books_ruled(dealing_at(sheet.game).fouls, number, side)


def take_back(change: Change, game: Game, *, why: str = "") -> None:
    """Drop the rulings on hands not yet entered. To change another, fix its hand."""
    if waiting := waiting_fouls(game):
        entries.set_fouls(game, (foul for foul in dealing_at(game).fouls if foul not in waiting))
        change.save(game, "dealing")
        sentence = f"{where(game)}: this is taken back: {describe_fouls(game, waiting)}."
        change.log("foul", sentence, game=game, why=why)


def restate(game: Game, number: int, hand: Hand) -> None:
    """Replace a hand's foul rulings with the fouls that it now has. The caller saves the game."""
    others = [foul for foul in dealing_at(game).fouls if foul.hand != number]
    ruled = [Foul(hand=number, side=side, books=books) for side in SIDES if (books := hand[side].foul_books)]
    entries.set_fouls(game, [*others, *ruled])


def _check_to_come(sheet: GameSheet, number: int) -> None:
    if number <= sheet.start.hands:
        raise Refusal("carried_in", f"Hand {number} is in the score carried over from paper. Fix that score.")
    if sheet.state.over or sheet.game.status not in Game.OPEN:
        raise Refusal("game_over", f"This game is over, and had no hand {number}.")
    if number > sheet.state.hands + MOST_HANDS_AHEAD:
        raise Refusal(
            "bad_input", f"The hand in play is {sheet.state.hands + 1}, and {number} is far past it."
        )
