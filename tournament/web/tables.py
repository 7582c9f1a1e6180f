"""Long lists, a page at a time."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import django_tables2 as tables
from django.core.paginator import Page, Paginator
from django.http import HttpRequest

T = TypeVar("T")
PER_PAGE = 50


def page_of(request: HttpRequest, rows: Sequence[T], field: str = "page", size: int = PER_PAGE) -> "Page[T]":
    """The page that the address asks for. `_pages.html` has the links to the others."""
    return Paginator(rows, size).get_page(request.GET.get(field))


def sought(request: HttpRequest) -> str:
    """What was typed into `_find.html`."""
    return request.GET.get("find", "")[:60]


class PagedTable(tables.Table):  # type: ignore[misc]
    """Sorted and paged by the request's `sort` and `page`. Show it with `{% include "_table.html" %}`.

    For cells with markup, include a template that extends that one and fills its `cells` block.
    End each column's `order_by` in something unique, or rows that tie can change pages.
    """

    per_page = 25

    def __init__(self, request: HttpRequest, rows: Iterable[Any], **options: Any) -> None:
        super().__init__(rows, **options)
        if (sort := request.GET.get(self.prefixed_order_by_field, "")).removeprefix("-") in self.columns:
            self.order_by = sort
        # Not RequestConfig, which lets the address ask for a page of any length.
        self.paginator = Paginator(self.rows, self.per_page)
        self.page = self.paginator.get_page(request.GET.get(self.prefixed_page_field))

    @property
    def records(self) -> list[Any]:
        """The records on this page."""
        return [row.record for row in self.page.object_list]


def unsorted(heading: str = "") -> tables.Column:
    return tables.Column(heading, orderable=False, empty_values=())
