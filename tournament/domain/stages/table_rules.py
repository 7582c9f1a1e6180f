"""What each preset says about play at the table. None of it changes a score, and a director can reword it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any


class BiddingOrder(StrEnum):
    """Who bids first. It is a setting rather than free text because the tablet prompts by it."""

    DEALERS_LEFT = "dealers-left"
    OTHER_TEAM_FIRST = "other-team-first"


BIDDING_SENTENCES: Mapping[BiddingOrder, str] = {
    BiddingOrder.DEALERS_LEFT: "Players bid in turn, starting on the dealer's left.",
    BiddingOrder.OTHER_TEAM_FIRST: "The team that did not deal bids first.",
}
BIDDING_ORDERS: Mapping[str, BiddingOrder] = {
    "ace-high": BiddingOrder.DEALERS_LEFT,
    "jokers": BiddingOrder.OTHER_TEAM_FIRST,
    "standard": BiddingOrder.DEALERS_LEFT,
}

FIRST_DEALER = "First dealer"
"""The topic whose text the tablet shows when it asks who deals first."""

_FULL_DECK = ("Deck", "The host supplies a deck of 52 cards with no jokers. Aces are high and deuces low.")
_HIGH_CARD = (FIRST_DEALER, "Everyone draws a card, and the highest deals first.")
_FOLLOW_SUIT = (
    "Play",
    "Play goes clockwise. Follow suit if you can; if you cannot, play any card. The highest spade takes the "
    "book or, with no spade in it, the highest card of the suit led. Whoever takes a book leads to the next.",
)
_POINTS_FOR_TABLE_TALK = "For cheating or table talk, the judge takes points from the team or ends its game."
_NO_THROWING_IN = ("Throwing in", "Every hand is played, even one with no spades.")

TABLE_RULES: Mapping[str, list[tuple[str, str]]] = {
    "ace-high": [
        (
            "Seats",
            "Sit opposite your partner. Partners never change: a team that is a player short forfeits.",
        ),
        _FULL_DECK,
        _HIGH_CARD,
        ("Deal", "The dealer must not let any card be seen."),
        ("Bidding", "Bids are whole numbers. Call a blind before anyone looks at their cards."),
        (
            "Leading",
            "The player on the dealer's left leads. A spade can neither be led to the first book nor win it. "
            "After that, lead a spade only once spades are broken, or when you hold nothing else.",
        ),
        _FOLLOW_SUIT,
        _NO_THROWING_IN,
        ("Conduct", _POINTS_FOR_TABLE_TALK),
    ],
    "jokers": [
        ("Seats", "Sit opposite your partner."),
        (
            "Deck",
            "Each team has a deck, and one is shuffled while the other is dealt. Take out the 2♥ and the 2♦. "
            "From the top, the cards run big joker, little joker, 2♠, A♠, then king downward.",
        ),
        (FIRST_DEALER, "Whoever gets the first diamond deals first."),
        (
            "Deal",
            "The player on the dealer's right may cut. Everyone gets 13 cards. A wrong count is the only "
            "misdeal, and it passes the deal to the next player.",
        ),
        (
            "Bidding",
            "The first team may raise its bid until the other team bids. A bid written down is final.",
        ),
        ("Leading", "You may lead a spade whenever you like."),
        (
            "Play",
            "Follow suit if you can; if you cannot, play any card. Spades are trump. Once a card is on the "
            "table, it is played.",
        ),
        _NO_THROWING_IN,
        ("Conduct", "No table talk and no hints. Winners hold on to their score sheets."),
    ],
    "standard": [
        ("Seats", "Sit opposite your partner."),
        _FULL_DECK,
        _HIGH_CARD,
        ("Bidding", "Partners' bids are added together. Call a blind nil before looking at your cards."),
        (
            "Leading",
            "The player on the dealer's left leads. Lead a spade only once spades are broken, or when you "
            "hold nothing else.",
        ),
        _FOLLOW_SUIT,
        ("Conduct", "No table talk."),
    ],
}


def table_rules_of(preset: str) -> dict[str, Any]:
    """A preset's table rules, as the fields of an event."""
    return {"table_rules": list(map(list, TABLE_RULES[preset])), "bidding_order": BIDDING_ORDERS[preset]}


def as_printed(text: str, *, table_talk_costs_books: bool) -> str:
    """Drop table talk from a preset's text if it costs books. A director's own text is unchanged."""
    if table_talk_costs_books and text == _POINTS_FOR_TABLE_TALK:
        return text.replace(" or table talk", "")
    return text
