from encounters.urls import demo, exports, forecast, megs, table, tracker

app_name = "encounters"
urlpatterns = [
    *exports.urlpatterns,
    *demo.urlpatterns,
    *forecast.urlpatterns,
    *megs.urlpatterns,
    *table.urlpatterns,
    *tracker.urlpatterns,
]
