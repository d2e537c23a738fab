from characters.urls import campaigns

app_name = "characters"
urlpatterns = [
    *campaigns.urlpatterns,
]
