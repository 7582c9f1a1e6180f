from django.urls import path

from tournament.views import table

urlpatterns = [
    path("table/", table.loader, name="table"),
    path("table/loader.js", table.loader_script, name="table_loader"),
    path("table/build.json", table.build, name="table_build"),
    path("table/join/", table.join, name="table_join"),
    path("table/sync/", table.exchange, name="table_sync"),
]
