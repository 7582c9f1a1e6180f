from django.urls import include, path

from tournament.web.setup.views import events, forecast, house_rules, settings

event_pages = [
    path("readings/", settings.readings, name="readings"),
    path("settings/", settings.overview, name="settings"),
    path("settings/house-rules/", house_rules.editor, name="house_rules"),
    path("settings/house-rules/preview/", house_rules.preview, name="preview_rules"),
    path("settings/house-rules/file/", house_rules.load_file, name="load_rules"),
    path("settings/house-rules/saved/<int:saved_id>/remove/", house_rules.forget, name="forget_rules"),
    path("settings/stages/", settings.stages, name="stages"),
    path("settings/forecast/", forecast.forecast, name="forecast"),
    path("settings/table-rules/", settings.table_rules, name="table_rules"),
    path("settings/event/", events.event_details, name="event_details"),
    path("settings/event/copy/", events.copy_event, name="copy_event"),
    path("settings/event/delete/", events.delete, name="delete_event"),
]
urlpatterns = [
    path("events/", events.event_list, name="events"),
    path("events/new/", events.new_event, name="new_event"),
    path("desk/<slug:slug>/", include(event_pages)),
]
