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

handler400 = "tournament.views.errors.bad_request"
handler403 = "tournament.views.errors.forbidden"
handler404 = "tournament.views.errors.not_found"
handler500 = "tournament.views.errors.server_error"
