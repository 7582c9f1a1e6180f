from django.conf import settings
from django.contrib.auth import login, logout
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scoring import Refusal
from tournament.infra import addresses, listeners
from tournament.infra.rate_limits import Limit
from tournament.services.host import site
from tournament.web import sign_in_policy
from tournament.web.access import Audience, audience, form_data
from tournament.web.host.forms import PASSWORD_HINT, NameField, NewAccountForm, SignInForm
from tournament.web.outcomes import done

HOME = "/events/"
# Counted by device, never by name alone: a stranger's guesses must not lock the director out.
TRIES_AT_A_NAME = Limit("sign-in-name", count=8, seconds=300)
TRIES_FROM_A_DEVICE = Limit("sign-in", count=40, seconds=300)


@audience(Audience.LINK)
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    if User.objects.exists():
        return redirect("sign_in")
    if not constant_time_compare(token, sign_in_policy.first_run_token()):
        raise PermissionDenied("This link is out of date. Press “Open the desk” in Spadework's window.")
    if listeners.by_tunnel() or not sign_in_policy.needs_no_permission(request):
        raise PermissionDenied("Open the whole link, on the laptop that is running Spadework.")
    form = NewAccountForm(form_data(request))
    if form.is_valid():
        host = form.save(commit=False)
        try:
            site.claim(host)
        except Refusal as refusal:
            raise PermissionDenied(refusal.message) from refusal
        login(request, host)
        return redirect("load_event" if request.POST.get("then") == "load" else "new_event")
    return render(request, "host/accounts/first_run.html", {"form": form})


@audience(Audience.LINK)
def demo_desk(request: HttpRequest) -> HttpResponse:
    """The demo's director has no password. Whoever sits at this computer is let in."""
    if not settings.DEMO:
        raise Http404
    if not addresses.from_this_computer(request):
        raise PermissionDenied("The demo's desk opens only on the computer that is running it.")
    host = User.objects.earliest("pk")
    login(request, host)
    post = host.posts.first()
    return redirect(f"/desk/{post.event.slug}/" if post else HOME)


@audience(Audience.PUBLIC)
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if not sign_in_policy.allowed_from(request):
        return sign_in_policy.elsewhere(request)
    wanted = request.GET.get("next", "")
    next_page = wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else HOME
    if request.user.is_authenticated:
        return redirect(next_page)
    if sign_in_policy.takes_setup_code(request) and not User.objects.exists():
        return redirect("setup_code")
    if request.method != "POST":
        return _sign_in_page(request, SignInForm(request))

    name, device = request.POST.get("username", ""), addresses.client(request)
    attempt = f"{device} {NameField().to_python(name).casefold()}"
    if not (TRIES_FROM_A_DEVICE.allow(device) and TRIES_AT_A_NAME.allow(attempt)):
        return _sign_in_page(request, SignInForm(request, initial={"username": name}), wait=True)
    form = SignInForm(request, request.POST)
    if not form.is_valid():
        return _sign_in_page(request, form)
    TRIES_AT_A_NAME.forgive(attempt)
    login(request, form.get_user())
    return redirect(next_page)


def _sign_in_page(request: HttpRequest, form: SignInForm, wait: bool = False) -> HttpResponse:
    overheard = not sign_in_policy.cannot_be_overheard(request)
    context = {"form": form, "wait": wait, "overheard": overheard, "unclaimed": not User.objects.exists()}
    context["takes_setup_code"] = sign_in_policy.takes_setup_code(request)
    return render(request, "host/accounts/sign_in.html", context, status=429 if wait else 200)


@audience(Audience.PUBLIC)
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("sign_in")


@audience(Audience.LINK)
def new_password(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id).first()
    if user is None or not default_token_generator.check_token(user, token):
        raise PermissionDenied("This link has been used or is over an hour old. Reset the password again.")
    if not sign_in_policy.allowed_from(request):
        return sign_in_policy.elsewhere(request)
    form = SetPasswordForm(user, form_data(request))
    form.fields["new_password1"].help_text = PASSWORD_HINT
    form.fields["new_password2"].label, form.fields["new_password2"].help_text = "Type the password again", ""
    for field in form.fields.values():
        field.widget.render_value = True
    if form.is_valid():
        login(request, form.save())
        return done(request, "Your password is changed.", HOME)
    return render(request, "host/accounts/new_password.html", {"form": form, "name": user.username})
