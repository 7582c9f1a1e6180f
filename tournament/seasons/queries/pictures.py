"""A season's table as pictures. It wears the theme of its latest event."""

from django.urls import reverse

from tournament.drawing.flyer import Preview
from tournament.drawing.fonts import legible
from tournament.drawing.results import Row, Standings
from tournament.infra import listeners
from tournament.published import versions
from tournament.seasons.models import Season
from tournament.seasons.queries.seasons import SeasonView
from tournament.web.pictures import Picture, Post, Unfolded, leaders


def theme_of(season: Season) -> str:
    themes = season.nights.order_by("event__created_at").values_list("event__theme", flat=True)
    return themes.last() or "felt"


def picture(view: SeasonView, name: str) -> Picture:
    title = legible(view.name, "Spades league")
    if name == "preview":
        first = [row.line.label for row in view.rows if row.line.place == 1]
        lead = f"In front: {', '.join(first)}" if 0 < len(first) <= 2 else ""
        return Preview("Season standings", title, lead, view.progress)
    rows = tuple(
        Row(row.line.place, row.line.label, row.total, marked=row.line.place <= 3) for row in view.rows
    )
    return Standings(title, "The season", view.about, rows, "teams" if view.of_teams else "players")


def post(view: SeasonView) -> Post:
    top = leaders((row.line.place, row.line.label, row.total) for row in view.rows)
    base = listeners.public_url()
    link = [base + reverse("public_season", args=[view.slug])] * bool(base)
    caption = "\n".join([f"{view.name}. {view.progress}", *top, *link])
    return Post("The table", _url(view, "standings"), f"{view.slug}-standings", caption)


def unfolded(view: SeasonView) -> Unfolded:
    return Unfolded(view.name, view.about, _url(view, "preview"))


def _url(view: SeasonView, name: str) -> str:
    return f"{reverse('season_picture', args=[view.slug, name])}?v={versions.of_site()}"
