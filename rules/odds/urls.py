from rules.systems.registry import PLUGINS

app_name = "odds"
urlpatterns = [pattern for plugin in PLUGINS for pattern in plugin.odds_urls]
