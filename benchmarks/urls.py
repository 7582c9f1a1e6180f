import threading

from django.http import HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from tournament import urls
from tournament.models import LogLine


@csrf_exempt
def bare(request, event_id):
    """The least that a save could be: one row, committed."""
    LogLine.objects.create(event_id=event_id, at=timezone.now(), kind="bare")
    return HttpResponse()


def request_threads(request):
    """The ids of the threads that answer requests, so that their CPU can be told from the rest."""
    return JsonResponse(
        [t.native_id for t in threading.enumerate() if t.name.startswith("django")], safe=False
    )


urlpatterns = [
    path("request-threads/", request_threads),
    path("bare/<int:event_id>/", bare),
    *urls.urlpatterns,
]
