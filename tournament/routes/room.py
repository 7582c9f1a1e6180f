from django.urls import include, path

from tournament.views.director import printing, screens
from tournament.views.public import home, phones, projector, results

public = [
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
desk = [
    path("bracket/", screens.bracket, name="desk_bracket"),
    path("screens/", screens.screen_list, name="screens"),
    path("screens/add/", screens.add_screen, name="add_screen"),
    path("screens/<int:number>/", screens.set_screen, name="set_screen"),
    path("screens/<int:number>/remove/", screens.remove_screen, name="remove_screen"),
    path("print/", printing.contents, name="print"),
    path("print/cards/", printing.cards, name="print_cards"),
    path("print/poster/", printing.poster, name="print_poster"),
    path("print/sheets/", printing.round_sheets, name="print_sheets"),
    path("print/sheets/blank/<int:number>/", printing.blank_sheet, name="print_blank_sheet"),
    path("print/pairings/", printing.pairings, name="print_pairings"),
    path("print/standings/", printing.standings, name="print_standings"),
    path("print/bracket/", printing.bracket, name="print_bracket"),
    path("print/rules/", printing.rules, name="print_rules"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("e/<slug:slug>/", include(public)),
    path("desk/<slug:slug>/", include(desk)),
]
