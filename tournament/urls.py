from django.urls import include, path

urlpatterns = [
    path("", include("tournament.routes.site")),
    path("", include("tournament.routes.setup")),
    path("", include("tournament.routes.teams")),
    path("", include("tournament.routes.desk")),
    path("", include("tournament.routes.table")),
    path("", include("tournament.routes.room")),
    path("", include("tournament.routes.records")),
]
