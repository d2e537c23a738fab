from encounters.urls import demo, table, tracker

app_name = "encounters"
urlpatterns = [*demo.urlpatterns, *table.urlpatterns, *tracker.urlpatterns]
