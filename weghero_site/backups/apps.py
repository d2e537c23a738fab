from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class BackupsConfig(AppConfig):
    name = "weghero_site.backups"

    def ready(self) -> None:
        from weghero_site.backups.upkeep import before_migrating

        # A signal, so that `manage.py migrate` is covered too. Only an app with models sends it.
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("accounts"))
