"""The tag that every form which changes something carries. It needs no `load`."""

from django import template
from django.utils.html import format_html_join

from tournament.web.guards import guard, token

register = template.Library()


@register.simple_tag(takes_context=True)
def form_guard(context: template.Context) -> str:
    """The CSRF token, and what this page showed."""
    request = context["request"]
    if not token.is_written(request):
        guard.also_shows(request, guard.restores)
    fields = [("csrfmiddlewaretoken", context["csrf_token"]), (token.FIELD, token.written(request))]
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)
