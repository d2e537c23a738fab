from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.engine.core.caches import SizedCache, priced_size, sized_cache


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ("a5 b5", "ab"),
        ("a5 b5 c1", "bc"),
        ("a5 b5 a c1", "ac"),  # reading is a use
        ("a1 b1 c1 d1", "bcd"),  # too many, though they are small
        ("a3 b3 c3 d8", "d"),
        ("a1 b99", "b"),  # the newest stays, however large
        ("a99 b1 c1", "bc"),
        ("a5 b5 b5", "ab"),  # one that is put again counts once
        ("a5 b5 b6", "b"),
    ],
)
def test_the_least_recently_used_go_until_the_rest_fit(steps, left):
    cache = SizedCache(entries=3, size=10)
    for step in steps.split():
        if step[1:]:
            cache.put(step[0], step[0], int(step[1:]))
        else:
            cache.get(step)
    assert "".join(filter(None, map(cache.get, "abcd"))) == left


def test_an_answer_is_worked_out_again_only_once_it_has_gone():
    asked = []

    @sized_cache(10, 6, len)
    def shouted(word):
        asked.append(word)
        return word.upper()

    assert " ".join(map(shouted, ["pow", "zap", "pow", "wham", "pow"])) == "POW ZAP POW WHAM POW"
    assert asked == ["pow", "zap", "wham", "pow"]


def test_threads_may_share_one():
    doubled = sized_cache(8, 40, abs)(lambda number: 2 * number)
    numbers = [n * 7 % 23 for n in range(500)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(doubled, numbers)) == [2 * n for n in numbers]


def test_many_items_weigh_more_than_a_long_note():
    assert priced_size([{"key": "focus"}] * 100) > priced_size({"notes": "n" * 10_000})
