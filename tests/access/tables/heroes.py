from characters.heroes.portraits import store_portrait
from tests.access.door import GM, OWNER_AND_GM, SIGNED_IN, Door
from tests.factories.heroes import HeroFactory, arc_lamp


def hero(*more, owner="player"):
    def args(cast):
        made = HeroFactory(
            owner=getattr(cast, owner), campaign=cast.campaign, document=arc_lamp(), gms_own=owner == "gm"
        )
        store_portrait(made, b"a picture")
        return [made.pk, *more]

    return args


_ON_ONE_HERO = [
    ("hero", "get"),
    ("poll_hero", "get"),
    ("find_for_hero", "get"),
    ("hero_advice", "get"),
    ("portrait", "get"),
    ("export_hero", "get"),
    ("hero_history", "get"),
    ("set_on_hero", "post", "stat.str"),
    ("add_to_hero", "post"),
    ("open_item", "post", "i1"),
    ("close_item", "post"),
    ("arrange_item", "post", "remove", "i1"),
    ("undo_edit", "post"),
    ("redo_edit", "post"),
    ("dismiss_price_note", "post"),
    ("tick_flag", "post", 0),
    ("put_flags_away", "post"),
    ("change_portrait", "post"),
    ("copy_hero", "post"),
    ("shelve_hero", "post"),
    ("restore_revision", "post", 1),
]

DOORS = [
    Door("characters:heroes", SIGNED_IN),
    Door("characters:preview_import", SIGNED_IN, method="post"),
    Door("characters:accept_import", SIGNED_IN, method="post"),
    Door("characters:new_hero", SIGNED_IN),
    Door("characters:move_hero", frozenset({"player"}), hero(), "post", lambda cast: {"place": "preset-350"}),
    *(
        Door(f"characters:{name}", allowed, hero(*more, owner=owner), method)
        for name, method, *more in _ON_ONE_HERO
        for owner, allowed in (("player", OWNER_AND_GM), ("gm", GM))
    ),
]
