from django.urls import path

from tournament.views import accounts, site

urlpatterns = [
    path("healthz", site.healthz, name="healthz"),
    path("welcome/<str:token>/", accounts.first_run, name="first_run"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("password/<int:user_id>/<str:token>/", accounts.new_password, name="new_password"),
    path("host/", site.site_settings, name="site_settings"),
]
