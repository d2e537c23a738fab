from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import quotas  # noqa: F401 (it connects its signals)
        from characters.weghero import catalogue_users
        from rules.store.users import register

        register(catalogue_users)
