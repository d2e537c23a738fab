from io import BytesIO

from encounters.campaign_file.writing import write_campaign


def export_campaign(campaign, gm):
    write_campaign(campaign, gm, file := BytesIO())
    return file.getvalue()
