"""A campaign passing to the player who was offered it."""

from django.db.models import QuerySet

from characters import quotas
from characters.campaigns import seats as members
from characters.heroes.portraits import portrait_of, store_portrait
from characters.heroes.revisions import CharacterDraft, Kind
from characters.models import Campaign, Hero, Membership, ShareLink, Succession
from characters.systems import plugin_of
from encounters.campaign_log.writing import touch
from encounters.cast import control
from encounters.leaving.links import links_of, unlink
from encounters.leaving.traces import disown_pauses
from encounters.models import Control, JournalEntry, Screen, SentPlan, new_turn_token
from encounters.storage import seats
from rules.engine.core.refusal import Refused
from weghero_site.accounts.models import User
from weghero_site.common.transactions import wide_change

WITHDRAWN = "That offer has been withdrawn or changed, so nothing was done."


def gms_own(campaign: Campaign) -> QuerySet[Hero]:
    return campaign.heroes.filter(gms_own=True)


@wide_change()
def offer(gm: Membership, to: Membership, *, gm_stays: bool, gm_keeps_copies: bool) -> None:
    """Takes the place of any earlier offer."""
    seated = gm.campaign.memberships
    if not (seated.filter(pk=gm.pk, role=Membership.Role.GM) and seated.filter(pk=to.pk)):
        raise Refused("The people at the table have just changed, so nothing was offered.")
    Succession.objects.filter(campaign=gm.campaign).delete()
    Succession.objects.create(campaign=gm.campaign, to=to, gm_stays=gm_stays, gm_keeps_copies=gm_keeps_copies)


@wide_change()
def accept(offer_id: int) -> None:
    """The offer is used up under the lock, so of two requests only one finds it."""
    terms = Succession.objects.filter(pk=offer_id).first()
    if terms is None:
        raise Refused(WITHDRAWN)
    campaign, new = terms.campaign, terms.to
    old = campaign.memberships.get(role=Membership.Role.GM)
    quotas.require_room_to_run(new.user, gms_own(campaign).count())
    # Both run it while the characters move, so that no link between two of them is ever out of reach.
    new.role = Membership.Role.GM
    new.save(update_fields=["role"])
    if terms.gm_keeps_copies:
        _copy_out(list(gms_own(campaign).filter(binned=False)), old.user)
    _pass_characters(campaign, old.user, new.user)
    old.role = Membership.Role.PLAYER
    old.save(update_fields=["role"])
    _pass_fights(campaign, old, new)
    campaign.log_entries.filter(author=old.user).update(author=None)  # or they could take them back
    touch(campaign, everyone=True)
    Screen.objects.filter(campaign=campaign).delete()
    members.renew_invitation(campaign)
    if campaign.archived:
        members.revoke_invitations(campaign)
    if not terms.gm_stays:
        members.leave(old, old.user)
    terms.delete()


def _copy_out(heroes: list[Hero], owner: User) -> None:
    """The copies are in no campaign, and link to each other as the originals do."""
    copies = {}
    for hero in heroes:
        plugin = plugin_of(hero)
        copy = plugin.create(
            owner, plugin.read(hero.document_json), preset=plugin.options_of(hero), gms_own=True
        )
        if portrait := portrait_of(hero):
            store_portrait(copy, portrait)
        copies[hero.reference] = copy
    renamed = {reference: copy.reference for reference, copy in copies.items()}

    def relink(draft: CharacterDraft[object]) -> None:
        draft.document = plugin_of(draft.hero).relinked(draft.document, lambda key: renamed.get(key, key))

    for copy in copies.values():
        if links_of(copy) & renamed.keys():
            plugin_of(copy).write(copy.pk, owner, relink, Kind.MOVED)


def _pass_characters(campaign: Campaign, old: User, new: User) -> None:
    passing = gms_own(campaign)
    _unlink_beyond_reach(campaign, old, new)
    ShareLink.objects.filter(hero__in=passing).delete()
    # A change of owner takes a character back from whoever it was lent to, which is not wanted here.
    lent = list(Control.objects.filter(source__in=passing.values("reference"), player__isnull=False))

    def change(draft: CharacterDraft[object]) -> None:
        draft.hero.owner = new

    for hero in passing:
        plugin_of(hero).write(hero.pk, old, change, Kind.MOVED)
    Control.objects.bulk_update(lent, ["player"])


def _unlink_beyond_reach(campaign: Campaign, old: User, new: User) -> None:
    """A link counts only while the sheet's owner can open the other one."""
    passing, references = gms_own(campaign), Hero.objects.values_list("reference", flat=True)
    closed_to_new = references.filter(pk__in=Hero.objects.visible_to(old))
    closed_to_new = closed_to_new.exclude(pk__in=Hero.objects.visible_to(new))
    unlink(passing.all(), set(closed_to_new), old)
    closed_to_old = references.filter(campaign=campaign).exclude(owner=old, gms_own=False)
    unlink(old.heroes.exclude(pk__in=passing), set(closed_to_old), old)


def _pass_fights(campaign: Campaign, old: Membership, new: Membership) -> None:
    encounters = campaign.encounters.all()
    for encounter in encounters.select_for_update(no_key=True).defer("snapshot"):
        seats.change_gm(encounter, old.user_id, new.user_id)
        encounter.turn = new_turn_token()
        encounter.save(update_fields=["revision", "views", "handovers", "turn"])
    control.gm_changed(old, new)
    disown_pauses(encounters, old.user_id, new.user_id)
    # A player may undo an entry that is theirs, and is offered the choices that they last sent.
    JournalEntry.objects.filter(encounter__in=encounters, author=old.user).update(author=None)
    SentPlan.objects.filter(encounter__in=encounters, author=old.user).delete()
