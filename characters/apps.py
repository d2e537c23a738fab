from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import quotas  # noqa: F401 (it connects its signals)
        from characters.systems import CHARACTER_PLUGINS

        for plugin in CHARACTER_PLUGINS.values():
            plugin.ready()
