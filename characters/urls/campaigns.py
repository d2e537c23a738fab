from django.urls import include, path

from characters.systems.megs import views as megs
from characters.systems.weghero import option_views as campaign_options
from characters.views import campaigns, invitations, party, reviews
from characters.views.by_system import as_asked, per_campaign, per_hero

_one_campaign = [
    path("", campaigns.campaign_page, name="campaign"),
    path("party/", party.party_page, name="party"),
    path("experience/", per_campaign(weghero=party.experience), name="experience"),
    path(
        "experience/<int:award_id>/take-back/",
        per_campaign(weghero=party.take_back_award),
        name="take_back_award",
    ),
    path(
        "options/",
        per_campaign(weghero=campaign_options.options_page, megs=megs.options_page),
        name="campaign_options",
    ),
    path("options/preview/", per_campaign(weghero=campaign_options.options_preview), name="options_preview"),
    path("archive/", campaigns.archive, name="archive_campaign"),
    path("leave/", campaigns.leave, name="leave_campaign"),
    path("players/<int:user_id>/remove/", campaigns.remove_player, name="remove_player"),
    path("invitation/", invitations.campaign_invitation, name="campaign_invitation"),
]

_one_hero = [
    path("", per_hero(weghero=reviews.review, megs=megs.keeper_page), name="review"),
    path("send/", per_hero(weghero=reviews.send_to_gm), name="send_to_gm"),
    path("verdict/", per_hero(weghero=reviews.give_verdict), name="verdict"),
    path("waive/<slug:waiver>/", per_hero(weghero=reviews.waive), name="waive"),
    path("assign/", reviews.assign_hero, name="assign_hero"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("campaigns/", campaigns.campaign_list, name="campaigns"),
    path(
        "campaigns/new/",
        as_asked(weghero=campaigns.new_campaign, megs=megs.new_campaign),
        name="new_campaign",
    ),
    path("campaigns/<int:campaign_id>/", include(_one_campaign)),
    path("campaigns/review/<int:hero_id>/", include(_one_hero)),
    path("invite/", invitations.invite, name="invite"),
    path("join/<token>/", invitations.join, name="join"),
]
