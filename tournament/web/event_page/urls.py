from django.urls import path

from tournament.web.event_page import editing, pages

urlpatterns = [
    path("", pages.home, name="home"),
    path("e/<slug:slug>/about/", pages.about, name="public_about"),
    path("e/<slug:slug>/logos/<slug:digest>.png", pages.logo, name="logo"),
    path("e/<slug:slug>/overlay/", pages.overlay, name="overlay"),
    path("e/<slug:slug>/overlay/<int:number>/", pages.overlay, name="overlay"),
    path("desk/<slug:slug>/page/", editing.details, name="event_page"),
    path("desk/<slug:slug>/sponsors/", editing.sponsors, name="sponsors"),
    path("desk/<slug:slug>/sponsors/remove/", editing.remove_logo, name="remove_logo"),
]
