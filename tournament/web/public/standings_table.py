"""A stage's standings as a sortable HTML table."""

from typing import Any

import django_tables2 as tables
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournament.domain.words import points, signed
from tournament.published.room import alphabetical
from tournament.published.room_stages import StageView


def _figures(*classes: str) -> dict[str, dict[str, str]]:
    return {"cell": {"class": " ".join(("num", *classes))}}


class StandingsTable(tables.Table):  # type: ignore[misc]
    place = tables.Column("Place", attrs=_figures(), order_by="position")
    name = tables.Column("Team", order_by="sort_name")
    pool = tables.Column("Pool", order_by=("pool", "place"), attrs=_figures("spare"))
    reached = tables.Column("Reached", order_by="position", attrs={"cell": {"class": "spare"}})
    wins = tables.Column("W–L", order_by=("-wins", "losses", "place"), attrs=_figures())
    margin = tables.Column("Margin", order_by=("-margin", "place"), attrs=_figures())
    points = tables.Column("Points", order_by=("-points", "place"), attrs=_figures("spare"))
    opponents_wins = tables.Column(
        "Opp. wins", order_by=("-opponents_wins", "place"), attrs=_figures("spare")
    )

    class Meta:
        template_name = "public/_standings_table.html"

    def __init__(self, view: StageView, request: HttpRequest, *, sortable: bool = True) -> None:
        self.view, self.sortable = view, sortable
        knockout = view.stage.eliminates
        unused = ["opponents_wins" if knockout else "reached", *([] if view.has_pools else ["pool"])]
        rows = [
            {**vars(row), "sort_name": alphabetical(row.name), "position": position}
            for position, row in enumerate(view.standings)
        ]
        super().__init__(rows, exclude=unused)
        self.request = request
        wanted = request.GET.get("sort", "")
        self.order_by = wanted if wanted.removeprefix("-") in self.columns else "place"

    @property
    def in_order(self) -> bool:
        """The cut line means something only when the rows are by place."""
        return list(self.order_by) == ["place"]

    def render_name(self, record: dict[str, Any]) -> str:
        withdrawn = SafeString(' <span class="pill">withdrawn</span>') if record["withdrawn"] else ""
        return format_html("<b><bdi>{}</bdi></b>{}", record["name"], withdrawn)

    def render_wins(self, record: dict[str, Any]) -> str:
        return f"{record['wins']}–{record['losses']}"

    def render_margin(self, record: dict[str, Any]) -> str:
        return signed(record["margin"]) if record["games"] else "–"

    def render_points(self, record: dict[str, Any]) -> str:
        return points(record["points"]) if record["games"] else "–"
