from encounters.urls import tracker

app_name = "encounters"
urlpatterns = [*tracker.urlpatterns]
