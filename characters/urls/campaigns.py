from django.urls import include, path

from characters.views import campaign_options, campaigns, invitations, party, reviews

_one_campaign = [
    path("", campaigns.campaign_page, name="campaign"),
    path("party/", party.party_page, name="party"),
    path("experience/", party.experience, name="experience"),
    path("experience/<int:award_id>/take-back/", party.take_back_award, name="take_back_award"),
    path("options/", campaign_options.options_page, name="campaign_options"),
    path("options/preview/", campaign_options.options_preview, name="options_preview"),
    path("archive/", campaigns.archive, name="archive_campaign"),
    path("leave/", campaigns.leave, name="leave_campaign"),
    path("players/<int:user_id>/remove/", campaigns.remove_player, name="remove_player"),
    path("invitation/", invitations.campaign_invitation, name="campaign_invitation"),
]

_one_hero = [
    path("", reviews.review, name="review"),
    path("send/", reviews.send_to_gm, name="send_to_gm"),
    path("verdict/", reviews.give_verdict, name="verdict"),
    path("waive/<slug:waiver>/", reviews.waive, name="waive"),
    path("assign/", reviews.assign_hero, name="assign_hero"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("campaigns/", campaigns.campaign_list, name="campaigns"),
    path("campaigns/new/", campaigns.new_campaign, name="new_campaign"),
    path("campaigns/<int:campaign_id>/", include(_one_campaign)),
    path("campaigns/review/<int:hero_id>/", include(_one_hero)),
    path("invite/", invitations.invite, name="invite"),
    path("join/<token>/", invitations.join, name="join"),
]
