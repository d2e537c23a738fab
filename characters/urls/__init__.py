from characters.urls import campaigns, heroes

app_name = "characters"
urlpatterns = [
    *campaigns.urlpatterns,
    *heroes.urlpatterns,
]
