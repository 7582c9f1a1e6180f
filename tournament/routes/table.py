from django.urls import path

from tournament.views import casual, table
from tournament.views.director import conflicts

urlpatterns = [
    path("table/", table.loader, name="table"),
    path("table/loader.js", table.loader_script, name="table_loader"),
    path("table/build.json", table.build, name="table_build"),
    path("table/join/", table.join, name="table_join"),
    path("table/sync/", table.exchange, name="table_sync"),
    path("casual/", casual.new_game, name="casual"),
    path("desk/<slug:slug>/conflicts/", conflicts.conflict_list, name="conflicts"),
    path("desk/<slug:slug>/conflicts/<int:conflict_id>/", conflicts.settle, name="settle_conflict"),
]
