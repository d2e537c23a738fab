from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_migrate


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = "Catalogue"

    def ready(self) -> None:
        import rules.systems.weghero.admin  # noqa: F401
        from rules.systems.weghero.store.editors import admit_editors
        from rules.systems.weghero.store.seeding import seed_after_migrate
        from weghero_site.accounts.models import User

        post_migrate.connect(seed_after_migrate, sender=self)
        m2m_changed.connect(admit_editors, sender=User.groups.through)
