from django.urls import include, path, re_path

from characters.models import Revision
from characters.systems.megs import views as megs
from characters.systems.weghero import views as builder
from characters.views import heroes, importing
from characters.views.by_system import as_asked, per_hero

# The builder's templates name these by relative address, which spares each row a lookup.
_builder = [
    path("", builder.page, name="hero"),
    path("set/<address>/", builder.set_one, name="set_on_hero"),
    path("poll/", builder.poll, name="poll_hero"),
    path("find/", per_hero(weghero=builder.find), name="find_for_hero"),
    path("advice/", per_hero(weghero=builder.advice), name="hero_advice"),
    path("add/", per_hero(weghero=builder.add, megs=megs.add), name="add_to_hero"),
    path("open/<item>/", builder.open_item, name="open_item"),
    path("close/", builder.open_item, name="close_item"),
    re_path(
        r"^(?P<verb>remove|duplicate|up|down|link)/(?P<item>[^/]+)/$",
        per_hero(weghero=builder.arrange, megs=megs.arrange),
        name="arrange_item",
    ),
    path("undo/", builder.step, {"kind": Revision.Kind.UNDO}, name="undo_edit"),
    path("redo/", builder.step, {"kind": Revision.Kind.REDO}, name="redo_edit"),
    path("prices-seen/", per_hero(weghero=builder.dismiss_price_note), name="dismiss_price_note"),
    path("checked/", builder.tick_flag, name="put_flags_away"),
    path("checked/<int:number>/", builder.tick_flag, name="tick_flag"),
    path("portrait/change/", builder.change_portrait, name="change_portrait"),
]

_whole_hero = [
    path("portrait/", heroes.portrait, name="portrait"),
    path("move/", heroes.move, name="move_hero"),
    path("copy/", heroes.copy, name="copy_hero"),
    path("shelve/", heroes.shelve, name="shelve_hero"),
    path("export/", heroes.export, name="export_hero"),
    path("history/", heroes.history_page, name="hero_history"),
    path("history/<int:number>/restore/", heroes.restore, name="restore_revision"),
]

urlpatterns = [
    path("heroes/", heroes.hero_list, name="heroes"),
    path("heroes/import/preview/", importing.preview, name="preview_import"),
    path("heroes/import/", importing.accept, name="accept_import"),
    path("heroes/new/", as_asked(weghero=heroes.new_hero, megs=megs.new_block), name="new_hero"),
    path("heroes/<int:hero_id>/", include([*_builder, *_whole_hero])),
]
