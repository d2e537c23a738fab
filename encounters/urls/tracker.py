from django.urls import path

from encounters.views import tracker

urlpatterns = [
    path("encounters/<int:encounter_id>/", tracker.page, name="tracker"),
    path("encounters/<int:encounter_id>/live/", tracker.region, name="live"),
    path("encounters/<int:encounter_id>/command/", tracker.command, name="command"),
]
