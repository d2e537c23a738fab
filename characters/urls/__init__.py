from characters.systems import CHARACTER_PLUGINS
from characters.urls import campaigns, heroes, sharing
from characters.views.by_system import declared_by

app_name = "characters"
urlpatterns = [
    *campaigns.urlpatterns,
    *heroes.urlpatterns,
    *sharing.urlpatterns,
    *(pattern for plugin in CHARACTER_PLUGINS.values() for pattern in declared_by(plugin, "urlpatterns", [])),
]
