from django.urls import path

from encounters.views import encounters, ending, play, screen

urlpatterns = [
    path("encounters/", encounters.encounter_list, name="list"),
    path("encounters/call/", play.call, name="call"),
    path("encounters/<int:encounter_id>/rename/", encounters.rename, name="rename"),
    path("encounters/<int:encounter_id>/copy/", encounters.copy, name="copy"),
    path("encounters/<int:encounter_id>/shelve/", encounters.shelve, name="shelve"),
    path("encounters/<int:encounter_id>/summary/", ending.summary, name="summary"),
    path("encounters/<int:encounter_id>/wounds/", ending.carry_wounds, name="carry_wounds"),
    path("encounters/<int:encounter_id>/log.txt", ending.export_log, name="export_log"),
    path("campaigns/<int:campaign_id>/encounters/new/", encounters.new, name="new"),
    path("campaigns/<int:campaign_id>/heal/<int:hero_id>/", ending.heal, name="heal"),
    path("campaigns/<int:campaign_id>/screen/", screen.link, name="screen_link"),
    path("heroes/<int:hero_id>/play/", play.sheet, name="play_sheet"),
    path("heroes/<int:hero_id>/roll/", play.roll, name="roll"),
    path("tv/<slug:token>/", screen.screen, name="screen"),
]
