"""The event's log as sentences, filtered by table or team."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone

from tournament.models import Event
from tournament.web.access import Audience, audience
from tournament.web.teams.log_lines import differences, log_of

LINES_A_PAGE = 100


class LogFilter(forms.Form):
    def __init__(self, event: Event, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["table"] = forms.ModelChoiceField(
            event.tables.all(), required=False, empty_label="Every table"
        )
        self.fields["team"] = forms.ModelChoiceField(
            event.teams.order_by("name"), required=False, empty_label="Every team"
        )


@audience(Audience.JUDGE)
def show(request: HttpRequest, event: Event) -> HttpResponse:
    form = LogFilter(event, request.GET)
    lines = log_of(event, **form.cleaned_data) if form.is_valid() else event.log.none()
    page = Paginator(lines, LINES_A_PAGE).get_page(request.GET.get("page"))
    with timezone.override(event.zone):
        context = {"form": form, "page": page, "lines": [(line, differences(line)) for line in page]}
        return render(request, "teams/log.html", context)
