"""Status reports and answers from the server to the window. An error here must not stop the server."""

import io
import logging

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from tournament.infra import addresses, health, online, visitors
from tournament.launcher.messages import Link, Online, ResetPassword, Status, Trouble, UseAddress
from tournament.queries.site import open_games
from tournament.server.serving.run import first_page
from tournament.services.host import site

logger = logging.getLogger(__name__)


def status() -> Status:
    try:
        desk = addresses.link_here(first_page()[1])
        if health.state.damage:
            return Status(desk=desk, readable=False)
        return Status(
            desk=desk,
            devices=len(visitors.seen),
            hall_url=addresses.lan_url(),
            networks=tuple(addresses.lan_networks()),
            in_doubt=addresses.in_doubt(),
            accounts=tuple(User.objects.order_by("-is_superuser", "pk").values_list("username", flat=True)),
            open_games=tuple(open_games()),
            online=_online(online.state) if online.state.port else None,
        )
    except Exception:
        # The desk explains what is wrong, and this is asked again every second.
        return Status(desk=addresses.link_here("/events/"), readable=False)
    finally:
        # Windows cannot move a damaged database aside while it is open.
        connection.close()


def _online(state: online.State) -> Online:
    page = addresses.link_here(reverse("online"))
    return Online(page, state.url, state.last_reached, state.step.title if state.step else "")


def answer(request: ResetPassword | UseAddress) -> Link | Trouble | None:
    try:
        if isinstance(request, UseAddress):
            site.update(address=request.address)
            return None
        link = io.StringIO()
        call_command("reset_password", "--", request.name, here=True, stdout=link, stderr=io.StringIO())
        return Link(link.getvalue().strip())
    except Exception as error:
        logger.exception("The window's request failed")
        return Trouble(f"That did not work: {error}")
