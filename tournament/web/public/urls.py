from django.urls import include, path

from tournament.web.public.views import home, phones, projector, results

_event = [
    path("", phones.pick_team, name="public_event"),
    path("team/<int:team_id>/", phones.team, name="public_team"),
    path("games/", phones.games, name="public_games"),
    path("games/<int:game_id>/", phones.game, name="public_game"),
    path("standings/", phones.standings, name="public_standings"),
    path("bracket/", phones.bracket, name="public_bracket"),
    path("rules/", phones.rules, name="public_rules"),
    path("results/", results.results, name="public_results"),
    path("results/file/", results.results_file, name="results_file"),
    path("projector/", projector.projector, name="projector"),
    path("projector/<int:number>/", projector.projector, name="projector"),
]
urlpatterns = [path("", home.home, name="home"), path("e/<slug:slug>/", include(_event))]
