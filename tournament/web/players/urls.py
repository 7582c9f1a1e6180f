from django.urls import path

from tournament.web.players.views import erasing, lineup, people, player

urlpatterns = [
    path("desk/<slug:slug>/players/", people.of_event, name="event_players"),
    path("desk/<slug:slug>/teams/<int:team_id>/substitute/", lineup.substitute, name="substitute"),
    path("desk/<slug:slug>/teams/<int:team_id>/alternates/", lineup.alternates, name="alternates"),
    path("players/", people.everyone, name="players"),
    path("players/matches/", people.answer, name="match_players"),
    path("players/erase/", erasing.name, name="erase_name"),
    path("players/<uuid:player>/", player.for_staff, name="player"),
    path("players/<uuid:player>/merge/", player.merge, name="merge_player"),
    path("players/<uuid:player>/part/", player.part, name="part_player"),
    path("players/<uuid:player>/erase/", erasing.player, name="erase_player"),
    path("p/<uuid:player>/", player.public, name="public_player"),
]
