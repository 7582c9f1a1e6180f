from django.urls import include, path

from tournament.web.teams.views import log, rosters, seeds, sign_up, sign_up_file, staff, team, team_list

desk = [
    path("teams/", team_list.show, name="teams"),
    path("teams/marks/", team_list.marks, name="team_marks"),
    path("teams/regulars/", team_list.suggest, name="suggest_players"),
    path("teams/clear/", team_list.clear, name="clear_teams"),
    path("teams/solos/", team_list.solos, name="solos"),
    path("teams/solos/<int:solo_id>/", team.edit_solo, name="edit_solo"),
    path("teams/sign-up/", team_list.open_sign_up, name="open_sign_up"),
    path("teams/sign-ups/", team_list.review_sign_ups, name="sign_ups"),
    path("teams/waiting-list/", team_list.review_waiting_list, name="waiting_list"),
    path("teams/sign-ups/bring-in/", sign_up_file.bring_in, name="bring_in_sign_ups"),
    path("teams/cap/", team_list.cap, name="team_cap"),
    path("teams/roster/", rosters.preview, name="roster"),
    path("teams/seeds/", seeds.by_hand, name="seeds"),
    path("teams/seeds/shuffle/", seeds.by_lot, name="shuffle_seeds"),
    path("teams/<int:team_id>/", team.edit, name="edit_team"),
    path("teams/<int:team_id>/swap/", team.swap, name="swap_partners"),
    path("teams/<int:team_id>/split/", team.split, name="split_team"),
    path("teams/<int:team_id>/remove/", team.remove, name="remove_team"),
    path("teams/<int:team_id>/withdraw/", team.withdraw, name="withdraw_team"),
    path("teams/<int:team_id>/reinstate/", team.reinstate, name="reinstate_team"),
    path("teams/<int:team_id>/keys/", team.take_key_back, name="take_key_back"),
    path("staff/", staff.show, name="staff"),
    path("staff/<int:staff_id>/remove/", staff.remove, name="remove_staff"),
    path("staff/invitations/", staff.invite, name="invite"),
    path("staff/invitations/<int:invitation_id>/cancel/", staff.cancel, name="cancel_invitation"),
    path("log/", log.show, name="log"),
]

urlpatterns = [
    path("desk/<slug:slug>/", include(desk)),
    path("e/<slug:slug>/sign-up/", sign_up.sign_up, name="sign_up"),
    path("invitation/<str:token>/", staff.invitation, name="invitation"),
]
