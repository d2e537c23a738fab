from tests.access.door import SIGNED_IN, Door

DOORS = [Door("encounters:demo", SIGNED_IN, method="post")]
