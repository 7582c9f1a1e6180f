from django.urls import URLPattern, URLResolver, include, path

from tournament.views.director import clock, corrections, desk, draw, game, keying, standings, tables

_game = [
    path("", game.page, name="desk_game"),
    path("clock/", clock.table, name="game_clock"),
    path("rule/", game.rule, name="game_rule"),
    path("dispute/", game.dispute, name="game_dispute"),
    path("on-paper/", game.paper, name="game_on_paper"),
    path("clear-bids/", game.clear_bids, name="game_clear_bids"),
    path("move/", game.move, name="game_move"),
    path("restore/", game.restore, name="game_restore"),
    path("seat-bye/", game.seat_bye_team, name="game_seat_bye"),
    path("paper/", keying.key_in, name="game_paper"),
    *(
        path(f"{what}/", corrections.edit, {"what": what}, name=f"game_{what.replace('-', '_')}")
        for what in corrections.FORMS
    ),
]
_event: list[URLPattern | URLResolver] = [
    path("", desk.desk, name="desk"),
    path("games/", desk.games, name="desk_games"),
    path("games/<int:game_id>/", include(_game)),
    path("standings/", standings.page, name="desk_standings"),
    path("standings/overrule/", standings.overrule, name="overrule"),
    path("standings/extra-game/", standings.extra_game, name="extra_game"),
    path("standings/end-stage/", standings.end_stage, name="end_stage"),
    path("tables/", tables.page, name="tables"),
    path("tables/limit/", tables.set_limit, name="table_limit"),
    path("tables/save/", tables.save, name="tables_save"),
    path("tables/code/", tables.replace_code, name="table_code"),
    path("clock/", clock.room, name="clock"),
    path("stop/", draw.move_stop, name="move_stop"),
    path("admit/", draw.admit, name="admit"),
    path("draw/", draw.draft, name="draft"),
    path("draw/make/", draw.make, name="draw_make"),
    path("draw/publish/", draw.publish, name="draw_publish"),
    path("draw/again/", draw.again, name="draw_again"),
    path("draw/discard/", draw.discard, name="draw_discard"),
    path("draw/swap/", draw.swap, name="draw_swap"),
    path("draw/table/", draw.set_table, name="draw_table"),
    path("draw/take-back/", draw.take_back, name="draw_take_back"),
]
urlpatterns = [path("desk/<slug:slug>/", include(_event))]
