from django.apps import AppConfig


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = "Catalogue"

    def ready(self) -> None:
        from rules.systems.registry import PLUGINS

        for plugin in PLUGINS:
            plugin.install(self)
