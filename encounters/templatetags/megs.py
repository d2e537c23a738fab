from django import template

from encounters.systems.megs.hero_points import owed

register = template.Library()
register.filter("hero_points_owed", owed)
