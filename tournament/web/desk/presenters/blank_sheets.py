from dataclasses import dataclass

from scoring import Rules, summarize
from tournament.domain.sheet_codes import sheet_code
from tournament.domain.stages.values import RULES_KEYS
from tournament.models import Game, Table, Team
from tournament.published.snapshot import EventSnapshot
from tournament.queries.plans import plan_of

ROWS = 16


@dataclass(frozen=True)
class PaperSheet:
    rules: Rules
    round: str = ""
    table: Table | None = None
    teams: tuple[Team | None, Team | None] = (None, None)
    game: Game | None = None
    code: str = ""
    """Opens this game on a device, to report its score."""

    @property
    def summary(self) -> str:
        return summarize(self.rules)

    @property
    def columns(self) -> list[str]:
        """The column headings, for only what these rules count."""
        rules = self.rules
        wanted = {
            "Bid": True,
            "Nil": rules.nil_points is not None or rules.blind_nil_points is not None,
            "Books": True,
            "Points": True,
            "Bags": rules.bag_limit is not None or rules.overbook_points != 0,
            "Sets": rules.sets_to_lose is not None or rules.sets_in_a_row_to_lose is not None,
        }
        return [*(name for name, used in wanted.items() if used), "Total"]

    @property
    def hands(self) -> range:
        """The rows' numbers. A game of a fixed length gets two spare rows, in case of a tie."""
        return range(1, min(ROWS, (self.rules.max_hands or ROWS) + 2) + 1)


def round_sheets(snapshot: EventSnapshot) -> list[PaperSheet]:
    # The snapshot is public, so it holds no codes.
    codes = dict(snapshot.event.tables.values_list("pk", "code")) if snapshot.event.tables_report else {}
    return [_for_game(snapshot, game, codes.get(game.table_id or 0)) for game in snapshot.open_games]


def blank_sheets(snapshot: EventSnapshot) -> dict[str, PaperSheet]:
    """One for each different set of rules in the event, named for where it is first used."""
    found: dict[Rules, str] = {}
    for view in snapshot.stages:
        plan = plan_of(view.stage)
        found.setdefault(plan.rules, plan.name)
        for depth, name in RULES_KEYS.items():
            found.setdefault(plan.rules_for(depth), f"{plan.name}, {name.lower()}")
    return {name: PaperSheet(rules) for rules, name in found.items()}


def _for_game(snapshot: EventSnapshot, game: Game, table_code: str | None) -> PaperSheet:
    rules, teams = Rules(**game.rules), (snapshot.teams[game.a_id], snapshot.teams[game.b_id])
    code = sheet_code(table_code, game.uuid) if table_code else ""
    return PaperSheet(rules, snapshot.round_of(game), snapshot.table_of(game), teams, game, code)
