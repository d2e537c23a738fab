from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import quotas  # noqa: F401 (it connects its signals)
        from characters.systems.weghero import catalogue_users
        from rules.systems.weghero.store.users import register

        register(catalogue_users)
