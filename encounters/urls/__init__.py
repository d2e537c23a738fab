from encounters.urls import cards, demo, forecast, table, tracker

app_name = "encounters"
urlpatterns = [
    *cards.urlpatterns,
    *demo.urlpatterns,
    *forecast.urlpatterns,
    *table.urlpatterns,
    *tracker.urlpatterns,
]
