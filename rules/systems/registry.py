"""The games that have rules pages and odds pages, in the order shown."""

from rules.systems.megs.plugin import MEGS_PAGES
from rules.systems.weghero.plugin import WEG_HERO_PAGES

PLUGINS = [WEG_HERO_PAGES, MEGS_PAGES]
