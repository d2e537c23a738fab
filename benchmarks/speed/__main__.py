"""How fast the real server is, over real HTTP. It exits with 1 if a goal is missed."""

import argparse
import sys
from importlib import import_module

import psutil

from benchmarks.served import serving

PARTS = ("ratios", "browser", "capacity", "worst")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS)
    parser.add_argument("--work", metavar="WORDS", help="only the ratios, or worst cases, with these words")
    parser.add_argument("--tables", type=int, metavar="N", help="only the capacity, with this many tables")
    asked = parser.parse_args()
    parts, narrowed = (asked.only or ["ratios"], [asked.work]) if asked.work else (asked.only or PARTS, [])
    if asked.tables:
        parts, narrowed = ["capacity"], [asked.tables]
    print(f"{psutil.cpu_count()} cores, with a load of {psutil.getloadavg()[0]:.1f} before the run.\n")
    with serving("benchmarks.speed.server") as server:
        process, missed = psutil.Process(server.process.pid), []
        memory = {"at the start": process.memory_info().rss}
        for part in parts:
            missed += import_module(f"benchmarks.speed.{part}").measure(server, *narrowed)
            memory[f"after {part}"] = process.memory_info().rss
    print(
        f"The server’s memory: {', '.join(f'{size / 1e6:.0f} MB {when}' for when, size in memory.items())}."
    )
    print("\n".join(f"Missed: {goal}" for goal in missed) or "Every goal is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
