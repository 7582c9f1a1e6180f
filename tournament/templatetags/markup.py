"""Tags for markup that many pages repeat."""

from typing import Any

from django import template
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils.html import format_html

from tournament.templatetags.staff_pages import form_guard

register = template.Library()


@register.simple_block_tag(takes_context=True)
def wrap(context: template.Context, content: str, name: str, **values: object) -> str:
    """Like `include ... with`, and the template is given what stands before `endwrap`, as `content`."""
    with context.push(values, content=content):
        return template.Engine.get_default().get_template(name).render(context)


@register.simple_block_tag(takes_context=True)
def post_form(
    context: template.Context, content: str, route: str = "", *args: object, **attrs: object
) -> str:
    """A form with its guard. `route` and `args` are as for `url`. Without them it posts to its page."""
    if route:
        attrs["action"] = reverse(route, args=args)
    return format_html('<form method="post"{}>{}{}</form>', flatatt(attrs), form_guard(context), content)


@register.simple_tag(takes_context=True)
def post_button(context: template.Context, label: str, route: str, *args: Any, **attrs: object) -> str:
    """A `post_form` that is only a button, whose attributes are `attrs`."""
    button = format_html('<button type="submit"{}>{}</button>', flatatt(attrs), label)
    return post_form(context, button, route, *args)


@register.simple_tag
def input_field(label: str, name: str, hint: str = "", **attrs: object) -> str:
    """A labeled input, laid out as a Django form's is. Its id is its name, unless `attrs` has one."""
    id = attrs.setdefault("id", name)
    if hint:
        attrs["aria-describedby"] = f"{id}-hint"
        hint = format_html('<p class="hint" id="{}-hint">{}</p>', id, hint)
    field = '<div class="field"><label for="{}">{}</label>{}<input name="{}"{}></div>'
    return format_html(field, id, label, hint, name, flatatt(attrs))
