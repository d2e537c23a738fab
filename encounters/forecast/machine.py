"""How many workers there is room for: on this machine, and within any limits of a container or a service."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path

import psutil

WORKER_BYTES = 150 * 2**20  # once its tactics have done their sums
MOST_WORKERS = 60  # Windows cannot wait on many more pipes at once


def room_for_workers(root: Path = Path("/")) -> int:
    """One for each core, in half of the memory that is free. So each further web process takes less."""
    cores, free = [_cores()], [psutil.virtual_memory().available]
    for group in _control_groups(root):
        # Linux has two versions of these files. A limit that is not set is missing, `max` or −1.
        for names in ["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]:
            if quota := _numbers(group, names):
                cores.append(ceil(quota[0] / quota[1]))
        for names in (
            ["memory.max", "memory.current"],
            ["memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes"],
        ):
            if memory := _numbers(group, names):
                free.append(memory[0] - memory[1])
    return max(1, min(*cores, min(free) // 2 // WORKER_BYTES, MOST_WORKERS))


def _cores() -> int:
    me = psutil.Process()
    return len(me.cpu_affinity()) if hasattr(me, "cpu_affinity") else psutil.cpu_count() or 1


def _control_groups(root: Path) -> Iterator[Path]:
    """The folders that may hold limits on this process. In a container, the top one is its own."""
    top = root / "sys/fs/cgroup"
    yield top
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text(encoding="utf-8").splitlines():
            if line.startswith("0::/"):
                own = Path(line.removeprefix("0::/"))
                yield from (top / each for each in (own, *own.parents))


def _numbers(group: Path, names: list[str]) -> list[int]:
    try:
        words = [word for name in names for word in (group / name).read_text(encoding="utf-8").split()]
    except OSError:
        return []
    return list(map(int, words)) if all(map(str.isdigit, words)) else []
