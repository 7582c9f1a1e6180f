"""Invitations, and leaving the staff."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from tests.harness.events import PASSWORD

NEW = {"username": "Jo", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def spades(night):
    return night()


@pytest.fixture
def invite(spades, post):
    def invite(role):
        post(spades, "invite", role=role)
        return f"/invitation/{spades.event.invitations.first().token}/"

    return invite


def roles(spades):
    return dict(spades.event.staff.values_list("user__username", "role"))


def test_a_link_makes_one_judge_who_reads_the_log_and_nothing_of_the_teams(spades, invite, client):
    link = invite("judge")
    assertContains(Client().get(link), "as a judge")
    client.post(link, NEW)
    assert Client().post(link, NEW | {"username": "Al"}).status_code == 403
    assert roles(spades) == {"director": "director", "Jo": "judge"}
    assert not User.objects.get(username="Jo").is_superuser
    statuses = [client.get(f"/desk/{spades.slug}/{page}/").status_code for page in ("log", "teams", "staff")]
    assert statuses == [200, 403, 403]
    assert link.split("/")[2] not in str(list(spades.event.log.values()))


def test_an_existing_account_joins_and_a_judge_can_be_made_a_director(spades, invite, client, stranger):
    client.force_login(stranger)
    client.post(invite("judge"))
    client.post(invite("director"))
    assert roles(spades)["stranger"] == "director"


def test_a_director_trying_the_link_neither_uses_it_up_nor_steps_down(spades, invite, desk):
    link = invite("judge")
    assertContains(desk.get(link), "This link is for someone else")
    desk.post(link)
    assert roles(spades) == {"director": "director"}
    desk.post(link, {"someone_else": ""})
    desk.post(link, NEW)
    assert roles(spades)["Jo"] == "judge"


def test_a_refused_account_leaves_the_link_good(spades, invite, client):
    link = invite("judge")
    assertContains(client.post(link, NEW | {"username": "DIRECTOR"}), "already has that name")
    assert spades.event.invitations.count() == 1


def test_a_cancelled_or_old_link_opens_nothing(spades, invite, client, post):
    link = invite("judge")
    post(spades, "cancel_invitation", spades.event.invitations.get().pk)
    assertContains(client.post(link, NEW), "Ask the director for a new one", status_code=403)
    link = invite("judge")
    spades.event.invitations.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(link, NEW).status_code == 403
    assert not User.objects.filter(username="Jo").exists()


def test_another_device_needs_the_hosts_leave(spades, invite, desk):
    link, phone = invite("judge"), Client(REMOTE_ADDR="192.0.2.7")
    assertContains(phone.post(link, NEW), "Sign in at the laptop", status_code=403)
    assertContains(desk.get(f"/desk/{spades.slug}/staff/"), "will not work on a phone yet")
    desk.post("/host/", {"remote_sign_in": "on"})
    phone.post(link, NEW)
    assert roles(spades)["Jo"] == "judge"


def test_the_last_director_stays(spades, post, judge):
    spades.event.staff.create(user=judge, role="judge")
    assertContains(
        post(spades, "remove_staff", spades.event.staff.get(role="director").pk), "needs a director"
    )
    post(spades, "remove_staff", spades.event.staff.get(role="judge").pk)
    assert roles(spades) == {"director": "director"}


def test_a_removed_director_cannot_come_back_by_a_link_that_they_saw(spades, invite, post, client, stranger):
    member = spades.event.staff.create(user=stranger, role="director")
    link = invite("director")
    post(spades, "remove_staff", member.pk)
    client.force_login(stranger)
    assert client.post(link).status_code == 403
    assert client.get(f"/desk/{spades.slug}/teams/").status_code == 404
