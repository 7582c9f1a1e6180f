"""The notice that this computer's data is at risk."""

from django import template

from tournament.infra import health

register = template.Library()


@register.inclusion_tag("host/_data_warnings.html", takes_context=True)
def data_warnings(context: template.Context) -> dict[str, object]:
    request, fault = context["request"], health.database_fault()
    return {
        "fault": fault,
        "can_repair": fault is not None and fault is health.state.damage,
        "backup_failure": "" if fault else health.backup_failure(),
        "offer_backups": request.user.is_superuser and request.resolver_match.url_name != "backups",
    }
