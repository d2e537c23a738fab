from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = "Catalogue"

    def ready(self) -> None:
        from rules.store.seeding import seed_after_migrate

        post_migrate.connect(seed_after_migrate, sender=self)
