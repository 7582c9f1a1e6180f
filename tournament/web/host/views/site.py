import django_tables2 as tables
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from scoring import Refusal
from tournament.infra import addresses, health
from tournament.models import Site
from tournament.services.host import accounts, site
from tournament.web.access import Audience, audience, form_data, form_page, form_post, name_of, read_only
from tournament.web.guards.form_state import fields_of
from tournament.web.host.forms import SiteForm
from tournament.web.outcomes import done
from tournament.web.tables import PagedTable, unsorted


@audience(Audience.PUBLIC)
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 while the database answers. Render would cut off a server that fails, and its repair with it."""
    if settings.ON_RENDER and health.state.damage:
        return HttpResponse("awaiting repair\n", content_type="text/plain")
    Site.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


@form_page(Audience.HOST, lambda at: fields_of(SiteForm(initial=vars(Site.current()))))
def site_settings(request: HttpRequest) -> HttpResponse:
    form = SiteForm(form_data(request), initial=vars(Site.current()))
    if form.is_valid():
        site.update(**form.cleaned_data)
        return done(request, "Saved.", "site_settings")
    return render(request, "host/settings.html", {"form": form})


class AccountTable(PagedTable):
    name = tables.Column("Account", order_by=("lower_name", "pk"))
    posts = unsorted("Events")
    actions = unsorted()


@read_only(Audience.HOST)
def account_list(request: HttpRequest) -> HttpResponse:
    everyone = User.objects.alias(lower_name=Lower("username")).order_by("-is_superuser", "lower_name", "pk")
    table = AccountTable(request, everyone.prefetch_related("posts__event"))
    forgetful = next((user for user in table.records if str(user.pk) == request.GET.get("password")), None)
    context: dict[str, object] = {"table": table, "forgetful": forgetful}
    if forgetful:
        page = reverse("new_password", args=[forgetful.pk, default_token_generator.make_token(forgetful)])
        elsewhere = request.is_secure() or Site.current().remote_sign_in
        context |= {"password_page": page, "password_link": elsewhere and addresses.hall_url(request) + page}
    return render(request, "host/account_list.html", context)


@form_post(Audience.HOST)
def change_account(request: HttpRequest, user_id: int) -> HttpResponse:
    match request.POST.get("do"):
        case "allow":
            told = f"{accounts.let_create_events(user_id, True)} can now create and load events."
        case "forbid":
            told = f"{accounts.let_create_events(user_id, False)} can no longer create or load events."
        case "remove":
            told = f"The account {accounts.remove(user_id, name_of(request))} is removed."
        case _:
            raise Refusal("bad_input", "The list of accounts has no such button.")
    return done(request, told, "accounts")
