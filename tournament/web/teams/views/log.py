import django_tables2 as tables
from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone

from tournament.models import Event, LogLine
from tournament.web.access import Audience, audience, is_director
from tournament.web.tables import PagedTable, unsorted
from tournament.web.teams.log_lines import Difference, differences, without_amounts


class LogTable(PagedTable):
    per_page = 100
    when = tables.Column("When", order_by="pk")
    what = unsorted("What")
    who = tables.Column("By", order_by=("who", "-pk"))

    def render_what(self, record: LogLine) -> list[Difference]:
        return differences(record)


class LogFilter(forms.Form):
    def __init__(self, event: Event, data: QueryDict) -> None:
        super().__init__(data)
        for name, rows in (("table", event.tables.all()), ("team", event.teams.order_by("name"))):
            self.fields[name] = forms.ModelChoiceField(rows, required=False, empty_label=f"Every {name}")

    def narrow(self, lines: QuerySet[LogLine]) -> QuerySet[LogLine]:
        if not self.is_valid():
            return lines.none()
        if table := self.cleaned_data["table"]:
            lines = lines.filter(table=table)
        if team := self.cleaned_data["team"]:
            lines = lines.filter(Q(team_a=team) | Q(team_b=team))
        return lines


@audience(Audience.JUDGE)
def show(request: HttpRequest, event: Event) -> HttpResponse:
    form = LogFilter(event, request.GET)
    lines = form.narrow(event.log.select_related("table", "game__a", "game__b"))
    if not is_director(request):
        lines = lines.exclude(kind__in=("money", "paid"))
    table = LogTable(request, lines, order_by="-when")
    for line in [] if is_director(request) else table.records:
        line.sentence = without_amounts(line)
    with timezone.override(event.zone):
        return render(request, "teams/log.html", {"form": form, "table": table})
