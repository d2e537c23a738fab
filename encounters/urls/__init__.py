from encounters.urls import demo, tracker

app_name = "encounters"
urlpatterns = [*demo.urlpatterns, *tracker.urlpatterns]
