from encounters.urls import demo, exports, forecast, table, tracker

app_name = "encounters"
urlpatterns = [
    *exports.urlpatterns,
    *demo.urlpatterns,
    *forecast.urlpatterns,
    *table.urlpatterns,
    *tracker.urlpatterns,
]
