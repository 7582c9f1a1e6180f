from django.urls import include, path

from tournament.views.director import downloads

urlpatterns = [
    path("desk/<slug:slug>/downloads/", downloads.downloads, name="downloads"),
    path("desk/<slug:slug>/downloads/event.json", downloads.download_export, name="download_export"),
    path("desk/<slug:slug>/downloads/<slug:sheet>.csv", downloads.download_csv, name="download_csv"),
    path("events/load/", downloads.load_event, name="load_event"),
    path("api/v1/", include("tournament.api.urls")),
]
