from encounters.urls import demo, forecast, table, tracker

app_name = "encounters"
urlpatterns = [*demo.urlpatterns, *forecast.urlpatterns, *table.urlpatterns, *tracker.urlpatterns]
