from tests.access.door import EVERYONE, SIGNED_IN, Door
from weghero_site.accounts.first_run import set_up_token

DOORS = [
    Door("healthz", EVERYONE),
    Door("favicon", EVERYONE),
    Door("accounts:set_up", EVERYONE, lambda cast: [set_up_token()]),
    Door("accounts:sign_in", EVERYONE),
    Door("accounts:sign_out", EVERYONE, method="post"),
    Door("accounts:password", SIGNED_IN),
]
