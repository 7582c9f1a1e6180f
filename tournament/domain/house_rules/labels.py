"""Every scoring setting in the players' words, grouped as the editor shows them: the common ones first."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from scoring import Rules


@dataclass(frozen=True)
class Label:
    text: str
    hint: str = ""
    choices: tuple[tuple[str, str], ...] = ()


GROUPS: Mapping[str, Mapping[str, Label]] = {
    "What hosts change most": {
        "target": Label("Points to win", "Blank means no score to reach."),
        "max_hands": Label("Hands in a game, at most", "Blank means no limit."),
        "min_bid": Label("Lowest team bid", "Also called board."),
        "first_hand_bids_itself": Label("The first hand bids itself"),
        "set_points": Label("A set costs, for each book bid", "With 0, a set scores nothing."),
        "sets_to_lose": Label("Out after this many sets in a game", "Blank means never."),
        "sets_in_a_row_to_lose": Label("Out after this many sets in a row", "Blank means never."),
        "overbook_points": Label("Points for each bag"),
        "nil_points": Label("A nil is worth", "Blank means no nil."),
        "blind_min_bid": Label("Lowest blind team bid", "Blank means no blind team bids."),
        "renege": Label("A renege", choices=(("books", "Costs books"), ("set", "Is a set"))),
        "boston_wins": Label("A Boston wins the game"),
    },
    "Bags": {
        "bag_limit": Label("Bags that bring a penalty", "Blank means no penalty."),
        "bag_penalty": Label("The bag penalty"),
        "bags_carry": Label("Bags left over carry on"),
    },
    "Bids of ten or more": {
        "ten_bid_points": Label("A made bid of ten scores", "Blank means nothing special."),
        "ten_bid_extra": Label("Extra for each book bid above ten"),
        "bids_over_ten_count_as_ten": Label("A bid above ten counts as a bid of ten"),
        "ten_bid_set_points": Label("A failed bid of ten or more costs", "Blank means the same as any set."),
    },
    "Blinds and nil": {
        "blind_deficit": Label("Points behind before going blind", "0 means at any time."),
        "blind_doubles_ten_bid": Label("A blind ten doubles the bonus"),
        "blind_nil_points": Label("A blind nil is worth", "Blank means no blind nil."),
        "failed_nil_books": Label(
            "A failed nil's books",
            choices=(("bags", "Are bags"), ("help", "Help the partner's bid"), ("ignored", "Are ignored")),
        ),
    },
    "Reneges and cheating": {
        "renege_books": Label("Books lost for each renege"),
        "renege_transfers": Label("The other team gains those books"),
        "renege_moves_bags": Label("Books moved by a renege change the bags"),
        "cheating_points": Label(
            "The usual penalty for cheating", "Blank means the judge decides each time."
        ),
    },
    "Less usual": {
        "floor": Label("Out at this score or lower", "Often -200. Blank means never."),
        "min_total_bid": Label("The two bids add up to at least", "Often 11. Blank means any total."),
        "first_hand_set_loses": Label("A set on a hand that bids itself loses the game"),
    },
}
LABELS: Mapping[str, Label] = {name: label for group in GROUPS.values() for name, label in group.items()}


def differences(usual: Rules, rules: Rules, *, also: Collection[str] = ()) -> list[str]:
    """Each setting in which `rules` departs from `usual`, as "Points to win: 350"."""
    values = rules.as_dict()
    return [
        f"{label.text}: {_said(label, values[name])}"
        for name, label in LABELS.items()
        if values[name] != getattr(usual, name) or name in also
    ]


def _said(label: Label, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else dict(label.choices).get(str(value), str(value)).lower()
