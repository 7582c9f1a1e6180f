from django.contrib.auth import login, logout
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from scoring import Refusal
from tournament.infra import addresses, listeners, qr
from tournament.models import Event, Invitation, Site, Staff
from tournament.services.change import Change
from tournament.services.event import staff
from tournament.services.lock import writing
from tournament.web import sign_in_policy
from tournament.web.access import Audience, action, audience
from tournament.web.host.forms import NewAccountForm
from tournament.web.outcomes import done, refusals_to


@audience(Audience.DIRECTOR)
def show(request: HttpRequest, event: Event) -> HttpResponse:
    invitations = []
    for invitation in event.invitations.filter(expires_at__gt=timezone.now()):
        link = addresses.shared_url(request, event) + reverse("invitation", args=[invitation.token])
        invitations.append((invitation, link, qr.svg(link)))
    members = list(event.staff.select_related("user").order_by("role", "user__username"))
    context = {
        "members": members,
        "directors": sum(member.role == Staff.Role.DIRECTOR for member in members),
        "invitations": invitations,
        "laptop_only": not (
            request.is_secure() or addresses.online_url(event) or Site.current().remote_sign_in
        ),
    }
    return render(request, "teams/staff.html", context)


@action(Audience.DIRECTOR)
def invite(request: HttpRequest, change: Change) -> None:
    if (role := request.POST.get("role")) not in Staff.Role.values:
        raise Refusal("bad_input", "Invite either a director or a judge.")
    staff.invite(change, Staff.Role(role))


@action(Audience.DIRECTOR)
def cancel(request: HttpRequest, change: Change, invitation_id: int) -> None:
    staff.cancel(change, invitation_id)


@action(Audience.DIRECTOR)
def remove(request: HttpRequest, change: Change, staff_id: int) -> HttpResponse | None:
    staff.remove(change, staff_id)
    return None if change.event.staff.filter(user_id=request.user.pk or 0).exists() else redirect("events")


@audience(Audience.LINK)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """An invitation's page. A GET does not use it up, since a chat app may fetch it for a preview."""
    open_invitations = Invitation.objects.select_related("event").filter(expires_at__gt=timezone.now())
    invited = open_invitations.filter(token=token).first() if token.isprintable() else None
    if invited is None or not listeners.shows(invited.event):
        raise PermissionDenied(staff.USED_UP)
    if not sign_in_policy.allowed_from(request):
        return sign_in_policy.elsewhere(request)
    if "someone_else" in request.POST:
        logout(request)
        return redirect(request.path)
    signed_in = request.user if isinstance(request.user, User) else None
    form = NewAccountForm(request.POST if request.method == "POST" and not signed_in else None)
    if request.method == "POST" and (signed_in or form.is_valid()):
        user = signed_in or form.save(commit=False)
        with refusals_to(request):
            with writing(invited.event, user.username) as change:
                staff.accept(change, token, user)
            if not signed_in:
                login(request, user)
            return done(request, f"You are on the staff of {invited.event}.", "desk", invited.event.slug)
    context = {
        "invitation": invited,
        "form": form,
        "already": signed_in and staff.gains_nothing(signed_in, invited),
        "overheard": not sign_in_policy.cannot_be_overheard(request),
    }
    return render(request, "teams/invitation.html", context)
