"""The words that a comic panel shouts. A tint is a class in tv.css."""

from typing import NamedTuple


class Sound(NamedTuple):
    words: tuple[str, ...]
    tint: str = "gold"
    decisive: bool = False  # it outweighs whatever harm came with it


HIT = Sound(("POW!", "WHAM!", "THWACK!", "BAM!", "KAPOW!"))
KNOCKOUT = Sound(("K.O.!",), "red")
RELIEF = Sound(("YES!", "AHA!"), "green")
OPENING = Sound(("GO!",))
FACE_OFF = Sound(("VS",), "red")

# By how the caption begins, for what befalls the whole scene.
BY_CAPTION = (
    ("The fight begins", OPENING),
    ("The fight is over", Sound(("THE END",), "blue")),
    ("Time is up", Sound(("UH-OH!",), "orange")),
)

# By how a result begins. The first that fits is used.
BY_RESULT = (
    ("Rescued", Sound(("SAVED!",), "green", decisive=True)),
    ("Slams into", Sound(("KRASH!", "KA-THOOM!"), "orange", decisive=True)),
    ("Falls ", Sound(("THUD!",), "orange", decisive=True)),
    ("Broken", Sound(("KRUNCH!", "SMASH!"), "orange", decisive=True)),
    ("Breaks free", Sound(("SNAP!",), "green")),
    ("Blocked", Sound(("KLANG!",), "grey")),
    ("Hit, no damage", Sound(("TINK!", "PLINK!"), "grey")),
    ("Holds", Sound(("THUNK!",), "grey")),
    ("No effect", Sound(("PFFT!",), "grey")),
    ("Miss", Sound(("WHIFF!", "SWISH!"), "grey")),
    ("Fail", Sound(("UH-OH!",), "grey")),
)

# By the emblem that a blow's descriptors or name suggest.
BY_EMBLEM = {
    emblem: Sound(tuple(words.split()), tint)
    for emblems, words, tint in (
        ("fire dragon", "FWOOSH! FWOOM!", "orange"),
        ("ice crystal", "KRIK! SHRAKK!", "blue"),
        ("lightning", "KZZZT! ZZAKK!", "gold"),
        ("storm", "KRAKOOM!", "blue"),
        ("wind", "WHOOSH! FWOOO!", "blue"),
        ("water", "SPLOOSH!", "blue"),
        ("light laser atom radiation comet", "ZAP! ZZRAK!", "gold"),
        ("shadow ghost portal", "SHHOOM!", "violet"),
        ("mind", "THRUMM!", "violet"),
        ("magic wizard", "FZAM! ZHING!", "violet"),
        ("gadgets robot", "KLANK!", "gold"),
        ("growth stone", "THOOM!", "orange"),
        ("speed", "ZOOM! FWIP!", "gold"),
        ("beast wolf dog lion bear shark", "CHOMP! GRRAH!", "orange"),
        ("plants tree rope spider", "THWAP!", "green"),
        ("magnetism", "VWOMM!", "violet"),
        ("sound", "SKREEE!", "violet"),
        ("poison acid", "HSSSS!", "green"),
        ("sword claws", "SHINK! SLASH!", "gold"),
        ("gun crosshair turret", "BLAM! BANG!", "gold"),
        ("bow", "THOCK!", "gold"),
        ("bomb rocket", "KABOOM!", "orange"),
    )
    for emblem in emblems.split()
}
