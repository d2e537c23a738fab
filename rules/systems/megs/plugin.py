from django.urls import path

from rules.odds.page import OddsTab
from rules.systems.base import RulesPlugin
from rules.systems.megs import odds_views
from rules.systems.megs.rulebook import MEGS
from rules.views import chapter

MEGS_PAGES = RulesPlugin(
    book=MEGS,
    rules_urls=[path("megs/", chapter, {"book_key": "megs", "chapter_key": "actions"}, name="megs")],
    odds_urls=[
        path("megs/", odds_views.comparison, name="megs"),
        path("megs/resolver/", odds_views.resolver, name="resolver"),
    ],
    odds_tabs=[
        OddsTab("odds:megs", "MEGS compared", label_elsewhere="MEGS"),
        OddsTab("odds:resolver", "Resolver", label_elsewhere="MEGS resolver"),
    ],
)
