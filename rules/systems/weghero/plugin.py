from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_migrate
from django.urls import path

import rules.systems.weghero.admin  # noqa: F401 - registers the catalogue with Django's admin
from rules.odds.page import OddsTab
from rules.systems.base import RulesPlugin
from rules.systems.weghero import catalogue_views, odds_views
from rules.systems.weghero.rulebook import WEG_HERO
from rules.systems.weghero.store.editors import admit_editors
from rules.systems.weghero.store.seeding import seed_after_migrate
from weghero_site.accounts.models import User


def _connect_signals(app: AppConfig) -> None:
    post_migrate.connect(seed_after_migrate, sender=app)
    m2m_changed.connect(admit_editors, sender=User.groups.through)


WEG_HERO_PAGES = RulesPlugin(
    book=WEG_HERO,
    rules_urls=[
        path("catalogue/<slug:shelf_key>/", catalogue_views.shelf, name="shelf"),
        path("entry/<slug:key>/", catalogue_views.entry, name="entry"),
    ],
    odds_urls=[path("", odds_views.attack, name="attack"), path("roll/", odds_views.roll, name="roll")],
    odds_tabs=[
        OddsTab("odds:attack", "An attack", label_elsewhere="WEG HERO"),
        OddsTab("odds:roll", "One roll"),
    ],
    connect_signals=_connect_signals,
)
