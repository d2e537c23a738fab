from tests.access.door import EVERYONE, Door

DOORS = [
    Door("odds:attack", EVERYONE),
    Door("odds:roll", EVERYONE),
    Door("odds:megs", EVERYONE),
    Door("odds:resolver", EVERYONE),
]
