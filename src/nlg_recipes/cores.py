"""Counting cores, without torch."""

import os
from pathlib import Path


def usable_cores() -> int:
    """The physical cores that this process may use, within its affinity and its container's quota."""
    import psutil

    cores: int = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return max(1, min(cores, int(quota) // int(period)))
    except (OSError, ValueError):  # no container, or no quota
        return cores
