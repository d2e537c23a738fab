from playwright.sync_api import expect

from encounters.demo import create_demo
from rules.engine.fight.turns import Start
from tests.factories.encounters import Sitting


def test_a_campaign_moves_to_another_installation(site, fresh_site, gm, tmp_path):
    encounter = create_demo(gm)
    Sitting(encounter, gm).play(Start())
    home = site.open(gm, encounter.campaign.get_absolute_url())
    home.get_by_role("link", name="Options").click()
    with home.expect_download() as download:
        home.get_by_role("link", name="Export the campaign").click()
    assert download.value.suggested_filename == "gannet-bay-demo.campaign.json.gz"
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    (half := tmp_path / "half.gz").write_bytes(file.read_bytes()[:2000])

    away = fresh_site.set_up("Sam")
    away.goto("/campaigns/")
    away.get_by_role("link", name="Import a campaign").click()
    for each, words in ((half, "The file is cut short"), (file, f"{encounter.campaign} is here")):
        away.get_by_label("Campaign file").set_input_files(each)
        away.get_by_role("button", name="Import").click()
        expect(away.get_by_text(words)).to_be_visible()
    away.get_by_role("link", name=encounter.name).first.click()
    expect(away.locator("#log").get_by_text("The fight begins")).to_be_visible()
    away.get_by_role("button", name="Undo").click()
    expect(away.locator("#log").get_by_text("The fight begins")).to_be_hidden()
