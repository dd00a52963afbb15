"""The engines that a user can ask for."""

from typing import Literal, get_args

from nlg_recipes.errors import NlgError

EngineName = Literal["auto", "int8", "fp32", "reference"]
CPU_ENGINES = ("int8", "fp32")


def check_choices(beams: int | None, engine: str) -> None:
    if beams is not None and beams < 1:
        raise NlgError(f"beams must be at least 1, not {beams}")
    if engine not in get_args(EngineName):
        raise NlgError(f"the engine must be one of {', '.join(get_args(EngineName))}, not {engine!r}")
