import pytest
from django.urls import reverse


@pytest.fixture
def post(desk):
    """Posts to one of a night's routes as the director, and follows the redirect."""

    def post(spades, route, *args, **data):
        teams_page = reverse("teams", args=[spades.slug])
        return desk.post(
            reverse(route, args=[spades.slug, *args]), data, follow=True, HTTP_REFERER=teams_page
        )

    return post
