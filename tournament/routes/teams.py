from django.urls import include, path

from tournament.views.director import log, staff
from tournament.views.teams import roll, rosters, seeds, sign_up, team

desk = [
    path("teams/", roll.show, name="teams"),
    path("teams/marks/", roll.marks, name="team_marks"),
    path("teams/clear/", roll.clear, name="clear_teams"),
    path("teams/solos/", roll.solos, name="solos"),
    path("teams/sign-up/", roll.open_sign_up, name="open_sign_up"),
    path("teams/cap/", roll.cap, name="team_cap"),
    path("teams/roster/", rosters.preview, name="roster"),
    path("teams/seeds/", seeds.by_hand, name="seeds"),
    path("teams/seeds/shuffle/", seeds.by_lot, name="shuffle_seeds"),
    path("teams/<int:team_id>/", team.edit, name="edit_team"),
    path("teams/<int:team_id>/remove/", team.remove, name="remove_team"),
    path("teams/<int:team_id>/withdraw/", team.withdraw, name="withdraw_team"),
    path("teams/<int:team_id>/reinstate/", team.reinstate, name="reinstate_team"),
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
