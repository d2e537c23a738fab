"""What a click stores, and what a campaign's export and import take as its history grows.

Run it as `python -m benchmarks.storage`. It exits with 1 if a goal is missed.
"""

import argparse
import multiprocessing
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from random import Random
from time import process_time
from typing import Any
from uuid import uuid4

import psutil

from benchmarks.served import Tab, serving
from benchmarks.speed.pages import Builder
from tests.journeys.server import Server
from weghero_site.cli import set_up_django

MOST_BYTES = 2_000
MOST_MEMORY = 2  # for ten times the history, against once
MOST_TIME = 10  # likewise
STORY, LONGEST_STORY = 10_000, 50_000


def database_bytes() -> int:
    """The pages in use, with every table and index."""
    from django.db import connection

    pages, free, size = (
        connection.cursor().execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


def hero_with_a_story(system: str, length: int) -> Any:
    from rules.data.megs.heroes import ready_made_heroes
    from tests.factories.accounts import UserFactory
    from tests.factories.campaigns import CampaignFactory
    from tests.factories.heroes import HeroFactory, arc_lamp
    from tests.factories.megs import BlockFactory
    from tests.factories.stories import edit, prose

    campaign = CampaignFactory(gm=(gm := UserFactory()), system=system, options={})
    if system == "megs":
        hero = BlockFactory(owner=gm, campaign=campaign, block=next(iter(ready_made_heroes().values())).block)
    else:
        hero = HeroFactory(owner=gm, campaign=campaign, document=arc_lamp())
    return edit(hero, background=prose(length, 1), notes=prose(length, 2))


def typing(tab: Tab, hero: Any) -> Iterator[object]:
    """Five new words at a time, anywhere in the background."""
    from tests.factories.stories import prose

    rng, story = Random(1), hero.document["background"]
    for seed in count(3):
        at = rng.randrange(len(story))
        story = story[:at] + prose(30, seed) + story[at:]
        headers = {"HX-Request": "true", "X-Request-Id": uuid4().hex}
        yield tab.post(f"{hero.get_absolute_url()}set/hero.background/", {"value": story}, headers)


def stored_by_edits(server: Server, edits: int) -> Iterator[tuple[str, int]]:
    for system in ("weghero", "megs"):
        hero = hero_with_a_story(system, STORY)
        tab = Tab(server, hero.owner)
        clicks = Builder(tab, hero.get_absolute_url()).edits(Random(1))
        for name, work in ("a click", clicks), ("a few more words", typing(tab, hero)):
            before, versions = database_bytes(), hero.revisions.count()
            list(islice(work, edits))
            yield f"{system}, {name}", (database_bytes() - before) // (hero.revisions.count() - versions)


def campaign_with(rows: int) -> int:
    """It has this many versions of the longest story, entries in a fight, and lines in its log."""
    from rules.engine.fight.turns import Skip, Start
    from tests.factories.encounters import EncounterFactory, Sitting
    from tests.factories.stories import add_entries, add_talk, add_versions

    hero = hero_with_a_story("weghero", LONGEST_STORY)
    table = Sitting(EncounterFactory(campaign=hero.campaign), hero.owner)
    table.add(hero, initiative=9)
    table.play(Start())
    add_entries(table.play(Skip(who=table.fight.clock.actor)), rows)
    add_versions(hero, rows)
    add_talk(hero.campaign, rows)
    return hero.campaign_id


def export(campaign: Any, gm: Any, path: Path) -> None:
    from encounters.campaign_file.writing import write_campaign

    with path.open("wb") as file:
        write_campaign(campaign, gm, file)


def import_again(campaign: Any, gm: Any, path: Path) -> None:
    from encounters.campaign_file.whole import import_campaign

    with path.open("rb") as file:
        new = import_campaign(file, gm).campaign
    if new.heroes.get().revisions.count() != campaign.heroes.get().revisions.count():
        sys.exit("The import lost some versions.")


def _timed(work: Callable[..., None], campaign_id: int, path: Path, seconds: Any) -> None:
    set_up_django()
    from characters.models import Campaign

    campaign, start = Campaign.objects.get(pk=campaign_id), process_time()
    work(campaign, campaign.memberships.get().user, path)
    seconds.value = process_time() - start


def measured(work: Callable[..., None], campaign_id: int, path: Path) -> tuple[float, float]:
    """The CPU seconds, and the peak resident megabytes, of a fresh process that does nothing else."""
    context = multiprocessing.get_context("spawn")
    seconds, peak = context.Value("d"), 0
    child = context.Process(target=_timed, args=(work, campaign_id, path, seconds))
    child.start()
    while child.is_alive():
        with suppress(psutil.Error):
            peak = max(peak, psutil.Process(child.pid).memory_info().rss)
        child.join(0.01)
    if child.exitcode:
        sys.exit(f"The {work.__name__} failed.")
    return seconds.value, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=300, help="of each kind, in each game")
    parser.add_argument("--rows", type=int, default=2_000, help="of each kind of history, at 1×")
    options, met = parser.parse_args(), []
    with serving() as server:
        from django.conf import settings

        print(f"| Stored, with {STORY:,} characters each of background and notes | Bytes | Goal |")
        print("|---|--:|--:|")
        for name, size in stored_by_edits(server, options.edits) if options.edits else ():
            print(f"| {name} | {size:,} | {MOST_BYTES:,} |", flush=True)
            met.append(size <= MOST_BYTES)

        print("\n| Work | Rows of each | File, MB | CPU seconds | Peak MB |\n|---|--:|--:|--:|--:|")
        path, taken = settings.DATA_DIR / "campaign.json.gz", {export: [], import_again: []}
        for rows in (options.rows, 10 * options.rows):
            campaign_id = campaign_with(rows)
            for work, figures in taken.items():
                seconds, peak = measured(work, campaign_id, path)
                figures.append((seconds, peak))
                size = path.stat().st_size / 1e6
                print(f"| {work.__name__} | {rows:,} | {size:.1f} | {seconds:.1f} | {peak:.0f} |", flush=True)
    print()
    for work, ((seconds, peak), (more_seconds, higher_peak)) in taken.items():
        time, memory = more_seconds / seconds, higher_peak / peak
        print(f"{work.__name__}: {time:.1f}× the time, and {memory:.2f}× the memory (goal {MOST_MEMORY}×)")
        met.append(memory <= MOST_MEMORY and time <= MOST_TIME)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
