"""Only the host and those it names create events, and the host manages every event and account."""

import re

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.harness.busy_event import as_file, saved
from tests.harness.events import SIX_PM, Night
from tournament.models import Event, Invitation, Staff
from tournament.services.event import staff


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_a_director_creates_copies_and_loads_only_while_the_host_says_so(desk, stranger):
    theirs, client = Night(stranger), signed_in(stranger)
    doors = ["/events/new/", "/events/load/", f"/desk/{theirs.slug}/settings/event/copy/"]

    def offered():
        pages = client.get("/events/").text + client.get(f"/desk/{theirs.slug}/settings/event/").text
        return [door in pages for door in doors], [client.get(door).status_code for door in doors]

    assert offered() == ([False] * 3, [403] * 3)
    assert client.post(doors[2], {"name": "A copy"}).status_code == 403
    desk.post(f"/host/accounts/{stranger.pk}/", {"do": "allow"})
    assert offered() == ([True] * 3, [200] * 3)
    client.post(
        doors[1], {"export": SimpleUploadedFile("e.json", as_file(saved(Night(stranger, now=SIX_PM))))}
    )
    assert Event.objects.count() == 3
    desk.post(f"/host/accounts/{stranger.pk}/", {"do": "forbid"})
    assert offered() == ([False] * 3, [403] * 3)


def test_the_host_sees_runs_and_deletes_an_event_that_is_not_theirs(desk, stranger):
    theirs = Night(stranger, name="Not Mine")
    assert "Not Mine" in desk.get("/events/").text
    assert desk.get(f"/desk/{theirs.slug}/staff/").status_code == 200
    desk.post(f"/desk/{theirs.slug}/settings/event/delete/", {"delete": ""})
    assert not Event.objects.exists()


def test_removing_an_account_ends_its_sign_in_its_posts_and_its_invitations(desk, director, stranger):
    theirs, client = Night(stranger), signed_in(stranger)
    theirs.do(staff.invite, Staff.Role.DIRECTOR)
    assert "is removed" in desk.post(f"/host/accounts/{stranger.pk}/", {"do": "remove"}, follow=True).text
    assert client.get("/events/").status_code == 302
    assert (Staff.objects.count(), Invitation.objects.count()) == (0, 0)
    assert theirs.log()[-1] == "stranger is no longer a director."
    assert (
        "the host&#x27;s own"
        in desk.post(f"/host/accounts/{director.pk}/", {"do": "remove"}, follow=True).text
    )
    assert list(User.objects.all()) == [director]


def test_the_host_gives_a_link_for_a_forgotten_password(desk, judge, client):
    link = re.search(r'href="(/password/\S+)"', desk.get(f"/host/accounts/?password={judge.pk}").text)[1]
    client.post(link, {"new_password1": "three long words", "new_password2": "three long words"})
    judge.refresh_from_db()
    assert judge.check_password("three long words")
