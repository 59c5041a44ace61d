"""Loads pygame-ce and the benchmark library into one process, and starts the benchmarks.

The library calls pygame-ce's C routines by address, so no Python runs while they are timed. The
routines are not exported, but the Linux wheels keep their symbol table.

Usage: host.py LIBRARY [--json] [FILTER...]
"""

import ctypes
import signal
import sys
import time
from ctypes import CFUNCTYPE, c_char_p, c_int, c_uint32, c_uint64, c_void_p

import pygame
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

THRESHOLD = 20
NewMask = CFUNCTYPE(c_void_p, c_void_p, c_uint32, c_uint32)
TimeBuild = CFUNCTYPE(c_uint64, c_void_p, c_uint32, c_uint32, c_uint64)

# The library holds bare pointers into these.
live_masks: list[pygame.Mask] = []


def routines(*names: str) -> list[c_void_p]:
    """The addresses of C functions inside pygame.mask."""
    path = str(pygame.mask.__file__)
    with open(path, "rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        if not isinstance(table, SymbolTableSection):
            sys.exit(f"{path} has no symbol table, so its routines cannot be timed")
        offsets = {symbol.name: symbol["st_value"] for symbol in table.iter_symbols()}
    exported = ctypes.cast(ctypes.CDLL(path).PyInit_mask, c_void_p).value
    return [c_void_p(exported - offsets["PyInit_mask"] + offsets[name]) for name in names]


def surface(rgba: int, width: int, height: int) -> pygame.Surface:
    pixels = ctypes.string_at(rgba, width * height * 4)
    return pygame.image.frombytes(pixels, (width, height), "RGBA")


def new_mask(rgba: int, width: int, height: int) -> int | None:
    """Makes a mask, and gives the C mask that is the first field of its Python object."""
    mask = pygame.mask.from_surface(surface(rgba, width, height), THRESHOLD)
    live_masks.append(mask)
    return c_void_p.from_address(id(mask) + object.__basicsize__).value


def time_calls(picture: pygame.Surface, calls: int) -> int:
    from_surface = pygame.mask.from_surface
    start = time.perf_counter_ns()
    for _ in range(calls):
        from_surface(picture, THRESHOLD)
    return time.perf_counter_ns() - start


def time_build(rgba: int, width: int, height: int, calls: int) -> int:
    """Nanoseconds for `calls` of from_surface, less Python's overhead: as many on one pixel."""
    whole = time_calls(surface(rgba, width, height), calls)
    overhead = min(time_calls(surface(rgba, 1, 1), calls) for _ in range(3))
    return max(whole - overhead, 0)


def main() -> int:
    if sys.platform != "linux":
        sys.exit("the mask benchmarks need Linux, whose pygame-ce wheels name their C routines")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    run = ctypes.CDLL(sys.argv[1]).run_mask_benchmarks
    run.restype = c_int
    status: int = run(
        c_char_p("\n".join(sys.argv[2:]).encode()),
        *routines("bitmask_overlap", "bitmask_overlap_area"),
        NewMask(new_mask),
        TimeBuild(time_build),
    )
    return status


if __name__ == "__main__":
    sys.exit(main())
