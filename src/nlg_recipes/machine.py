"""Finding out what this machine is good at, and setting the process up for it."""

import ctypes
import gc
import os
import platform
import sys
from typing import Any, Literal

import torch

from nlg_recipes.cores import usable_cores
from nlg_recipes.errors import NlgError

Precision = Literal["auto", "bf16", "fp32", "int8"]
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def best_device() -> str:
    """A GPU if there is one, unless `accelerate launch` was told to use the CPU."""
    use_cpu = os.environ.get("ACCELERATE_USE_CPU", "").lower() in ("1", "true", "yes")
    return "cuda" if not use_cpu and torch.cuda.is_available() else "cpu"


def best_dtype(device: str, precision: Precision = "auto") -> torch.dtype:
    """bf16 where the hardware computes in it; emulated, it is slower than fp32. Never fp16: T5 overflows."""
    if precision != "auto":
        native = precision == "bf16"
    elif device.startswith("cuda"):
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        features = torch.cpu.get_capabilities()
        native = device == "cpu" and any(features.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def has_int8(device: str) -> bool:
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx2")) and torch.backends.mkldnn.is_available()


def uses_int8(device: str, precision: Precision = "auto") -> bool:
    """Whether frozen layers of an fp32 model compute in int8: on an x86 CPU, by default one without bf16."""
    able = has_int8(device)
    if precision == "int8" and not able:
        raise NlgError("the precision int8 needs an x86 CPU with AVX2")
    return able and precision in ("auto", "int8") and best_dtype(device, precision) == torch.float32


def model_options(device: str) -> dict[str, Any]:
    """Fused attention is slow on a CPU, in its backward pass and for one token at a time."""
    return {"attn_implementation": "eager"} if device == "cpu" else {}


def tune_process(threads: int | None = None) -> None:
    """Take this process's share of the cores, and keep freed memory for the next step.

    OMP_NUM_THREADS is passed over, because a bare `accelerate launch` sets it to 1.
    """
    torch.set_num_threads(threads or max(1, usable_cores() // int(os.environ.get("LOCAL_WORLD_SIZE", 1))))
    if platform.libc_ver()[0] == "glibc":
        # By default every large tensor is mapped anew, and each of its pages faults.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


def release_memory() -> None:
    """Hand freed memory back. Other threads have heaps of their own, and could not use this one's."""
    gc.collect()
    trim_heaps()


def trim_heaps() -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def peak_memory() -> float | None:
    """The most that this process has held, in GB; None on Windows."""
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9, 1)


def describe_hardware(device: str) -> str:
    if device.startswith("cuda"):
        return str(torch.cuda.get_device_name())
    name = torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
    return f"{name}, {torch.get_num_threads()} threads"
