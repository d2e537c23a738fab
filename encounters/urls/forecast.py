from django.urls import path

from encounters.views import forecast

urlpatterns = [
    path("encounters/<int:encounter_id>/forecast/", forecast.page, name="forecast"),
    path("encounters/<int:encounter_id>/forecast/batch/", forecast.batch, name="forecast_batch"),
    path("encounters/<int:encounter_id>/forecast/number/", forecast.set_number, name="forecast_number"),
]
