"""Who may reach a route. Every view declares its audience with one of these decorators."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Any, cast

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST, require_safe

from tournament.infra import listeners
from tournament.models import Event, Staff
from tournament.services.draw import catch_up
from tournament.services.host.accounts import may_create_events
from tournament.web.guards.form_state import Reader
from tournament.web.guards.guard import guarded
from tournament.web.guards.questions import way_back
from tournament.web.live.pages import follow_as_staff
from tournament.web.outcomes import saving

View = Callable[..., HttpResponseBase]


class Audience(StrEnum):
    PUBLIC = "public"
    DEVICE = "device"
    """The view itself checks a device's token."""
    LINK = "link"
    """The view itself checks a one-time link."""
    SIGNED_IN = "signed-in"
    ORGANIZER = "organizer"
    """The host, or an account that the host lets create events."""
    HOST = "host"
    """The first account: the superuser, and a director of every event."""
    JUDGE = "judge"
    """A judge or director of the event in the URL."""
    DIRECTOR = "director"


SITE_WIDE = (Audience.SIGNED_IN, Audience.ORGANIZER, Audience.HOST)
"""These routes reach beyond one event, so a tunnel leads to none of them but `ALSO_ONLINE`."""
ALSO_ONLINE = ("events", "job", "job_file", "match_players")
NOT_ONLINE = "That page is not online. Open it on the laptop that runs Spadework."


def audience(who: Audience) -> Callable[[View], View]:
    """Guard a view. For JUDGE and DIRECTOR, the URL's `slug` reaches the view as `event`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def admitted(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if listeners.by_tunnel():
                _keep_to_what_is_online(request, who, kwargs)
            if who in (Audience.PUBLIC, Audience.DEVICE):
                return view(request, **kwargs)
            if who is not Audience.LINK and not request.user.is_authenticated:
                return _to_sign_in(request)
            if who is Audience.HOST and not request.user.is_superuser:
                raise PermissionDenied("Only the host's account can do that.")
            if who is Audience.ORGANIZER:
                check_may_create_events(request)
            if who in (Audience.JUDGE, Audience.DIRECTOR):
                kwargs["event"] = _staffed_event(request, kwargs.pop("slug"), who)
                catch_up.before_reading(kwargs["event"])
            if who is not Audience.LINK:
                follow_as_staff(request, kwargs.get("event"))
            response = view(request, **kwargs)
            add_never_cache_headers(response)
            return response

        admitted.__dict__["audience"] = who
        return admitted

    return decorate


def read_only(who: Audience) -> Callable[[View], View]:
    """A page that changes nothing: GET and HEAD only."""
    return lambda view: audience(who)(require_safe(view))


def form_page(who: Audience, *readers: Reader, repeatable: bool = False) -> Callable[[View], View]:
    """A page whose form posts back to it. `readers` and `repeatable` are as for `guarded`."""
    return lambda view: audience(who)(guarded(*readers, repeatable=repeatable)(view))


def form_post(who: Audience, *readers: Reader, repeatable: bool = False) -> Callable[[View], View]:
    """Like `form_page`, for a form that is on another page: POST only."""
    return lambda view: audience(who)(require_POST(guarded(*readers, repeatable=repeatable)(view)))


def action(who: Audience, *readers: Reader) -> Callable[[Callable[..., HttpResponseBase | None]], View]:
    """A staff button: POST only, run as `view(request, change, ...)` under the event's lock.

    It redirects back unless the view returns a response. A refusal undoes the change and is shown there.
    `readers` are as for `guarded`.
    """

    def decorate(view: Callable[..., HttpResponseBase | None]) -> View:
        @wraps(view)
        def act(request: HttpRequest, event: Event, **kwargs: Any) -> HttpResponseBase:
            with saving(request, event) as change:
                return view(request, change, **kwargs) or redirect(way_back(request))
            return redirect(way_back(request))

        return form_post(who, *readers)(act)

    return decorate


def name_of(request: HttpRequest) -> str:
    return request.user.get_username()


def signed_in(request: HttpRequest) -> User:
    return cast(User, request.user)


def form_data(request: HttpRequest) -> QueryDict | None:
    """What was posted, or None to leave a form unbound."""
    return request.POST if request.method == "POST" else None


def check_may_create_events(request: HttpRequest) -> None:
    if listeners.by_tunnel():
        raise PermissionDenied(NOT_ONLINE)
    if not may_create_events(signed_in(request)):
        raise PermissionDenied("Only the host, and those the host names, can create or load events.")


def is_director(request: HttpRequest) -> bool:
    staff: Staff | None = getattr(request, "staff", None)
    return staff is not None and staff.role == Staff.Role.DIRECTOR


def staff_context(request: HttpRequest) -> dict[str, Any]:
    staff: Staff | None = getattr(request, "staff", None)
    # A template calls this only if it needs it, so a public page still reads no session.
    context: dict[str, Any] = {
        "may_create_events": lambda: not listeners.by_tunnel() and may_create_events(signed_in(request)),
        "by_tunnel": listeners.by_tunnel(),
        "on_a_server": listeners.is_public(),
    }
    return context | {"event": staff.event, "is_director": is_director(request)} if staff else context


def _keep_to_what_is_online(request: HttpRequest, who: Audience, arguments: dict[str, Any]) -> None:
    if who in SITE_WIDE and getattr(request.resolver_match, "url_name", None) not in ALSO_ONLINE:
        raise PermissionDenied(NOT_ONLINE)
    if "slug" in arguments and not listeners.events().filter(slug=arguments["slug"]).exists():
        # The view then answers exactly as it does for an event that does not exist.
        arguments["slug"] = ""


def _staffed_event(request: HttpRequest, slug: str, who: Audience) -> Event:
    user = signed_in(request)
    if user.is_superuser:
        event = Event.objects.filter(slug=slug, casual=False).first()
        staff = Staff(event=event, user=user, role=Staff.Role.DIRECTOR) if event else None
    else:
        staff = Staff.objects.select_related("event").filter(event__slug=slug, user=user).first()
    if staff is None:
        raise Http404
    request.__dict__["staff"] = staff
    if who is Audience.DIRECTOR and not is_director(request):
        raise PermissionDenied("Only a director can do that. A judge rules at the tables.")
    return staff.event


def _to_sign_in(request: HttpRequest) -> HttpResponseBase:
    response = redirect_to_login(request.get_full_path() if request.method == "GET" else "/events/")
    if "HX-Request" in request.headers:
        # htmx would follow the redirect and put the sign-in page inside the desk.
        response.status_code = 401
        response["HX-Refresh"] = "true"
    return response
