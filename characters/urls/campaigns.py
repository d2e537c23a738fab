from django.urls import include, path

from characters.views import campaigns, invitations

_one_campaign = [
    path("", campaigns.campaign_page, name="campaign"),
    path("archive/", campaigns.archive, name="archive_campaign"),
    path("leave/", campaigns.leave, name="leave_campaign"),
    path("players/<int:user_id>/remove/", campaigns.remove_player, name="remove_player"),
    path("invitation/", invitations.campaign_invitation, name="campaign_invitation"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("campaigns/", campaigns.campaign_list, name="campaigns"),
    path("campaigns/new/", campaigns.new_campaign, name="new_campaign"),
    path("campaigns/<int:campaign_id>/", include(_one_campaign)),
    path("invite/", invitations.invite, name="invite"),
    path("join/<token>/", invitations.join, name="join"),
]
