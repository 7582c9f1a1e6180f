"""Two requests at the same moment, each on its own connection to the database."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from tests.harness.tabs import open_tab
from tournament.models import SentForm

pytestmark = pytest.mark.django_db(transaction=True)
TEAM = {"player_1": "Uma Roe", "player_2": "Vic Poe"}


def at_once(*presses):
    """Each press is a tab, its button and what is typed. Returns the pages that follow."""
    start = Barrier(len(presses))

    def press(tab, button, typed):
        twin = copy(tab)
        twin.client = Client()
        twin.client.cookies.update(tab.client.cookies)
        start.wait(60)
        try:
            return twin.press(button, typed).text
        finally:
            connection.close()

    with ThreadPoolExecutor(len(presses)) as pool:
        return list(pool.map(press, *zip(*presses, strict=True)))


def test_a_penalty_sent_twice_at_once_is_taken_once(event, game, desk):
    page = open_tab(desk, "game_penalty", event, game)
    typed = {"side": "a", "points": "50", "why": "Talking across the table"}
    pages = at_once(*[(page, "Take the points", typed)] * 2)
    assert event.game(game).score_a == -50
    assert sorted("sent twice, and done once" in text for text in pages) == [False, True]


def test_a_sign_up_sent_twice_while_the_desk_saves_and_old_forms_are_cleared(night, client, desk):
    tonight = night(sign_up_open=True)
    SentForm.objects.create(key="old", at=timezone.now() - timedelta(days=7), led_to="/")
    signing = open_tab(client, "sign_up", tonight), "Sign up", TEAM
    saving = open_tab(desk, "event_details", tonight), "Save", {"name": "Spring Night"}
    pages = at_once(signing, signing, saving)
    assert ["You're signed up" in text for text in pages] == [True, True, False]
    assert (tonight.event.name, tonight.event.teams.count()) == ("Spring Night", 5)
    assert not SentForm.objects.filter(key="old").exists()
