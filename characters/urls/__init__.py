from characters.urls import campaigns, heroes, sharing

app_name = "characters"
urlpatterns = [
    *campaigns.urlpatterns,
    *heroes.urlpatterns,
    *sharing.urlpatterns,
]
