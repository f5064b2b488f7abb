"""The makes of pad that the desk can plug in, as the kernel's drivers report them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple


class Axis(NamedTuple):
    code: int
    low: int
    rest: int
    high: int


@dataclass(frozen=True)
class Model:
    """`buttons` go by their places on an Xbox pad, so `a` is always the bottom one."""

    name: str
    ids: tuple[int, int, int]  # vendor, product, version
    buttons: dict[str, int]
    dpad: tuple[Axis, Axis]  # across, then downward
    axes: dict[str, Axis] = field(default_factory=dict)
    spare_buttons: tuple[int, ...] = ()  # They count when a mapping numbers the others.
    rumbles: bool = False

    def all_axes(self) -> list[Axis]:
        return [*self.dpad, *self.axes.values()]

    def direction(self, name: str) -> tuple[Axis, int] | None:
        """The axis that a direction of the d-pad moves, and to where."""
        across, down = self.dpad
        return {
            "left": (across, across.low),
            "right": (across, across.high),
            "up": (down, down.low),
            "down": (down, down.high),
        }.get(name)


def _sticks(low: int, rest: int, high: int) -> dict[str, Axis]:
    return {name: Axis(code, low, rest, high) for name, code in {"lx": 0, "ly": 1, "rx": 3, "ry": 4}.items()}


_HAT = (Axis(0x10, -1, 0, 1), Axis(0x11, -1, 0, 1))
_TRIGGERS = {"lt": Axis(0x02, 0, 0, 255), "rt": Axis(0x05, 0, 0, 255)}
_COMMON = {
    "a": 0x130, "b": 0x131, "lb": 0x136, "rb": 0x137,
    "back": 0x13A, "start": 0x13B, "guide": 0x13C, "ls": 0x13D, "rs": 0x13E,
}  # fmt: skip
_JOYSTICK = {"y": 0x120, "b": 0x121, "a": 0x122, "x": 0x123, "lb": 0x124, "rb": 0x125, "back": 0x128, "start": 0x129}

MODELS = {
    "xbox": Model(
        name="Microsoft X-Box 360 pad",
        ids=(0x045E, 0x028E, 0x0114),
        buttons=_COMMON | {"x": 0x133, "y": 0x134},
        dpad=_HAT,
        axes=_sticks(-32768, 0, 32767) | _TRIGGERS,
        rumbles=True,
    ),
    "nintendo": Model(
        name="Nintendo Switch Pro Controller",
        ids=(0x057E, 0x2009, 0x8111),
        buttons=_COMMON | {"y": 0x133, "x": 0x134, "lt": 0x138, "rt": 0x139},
        dpad=_HAT,
        axes=_sticks(-32767, 0, 32767),
        spare_buttons=(0x135,),
        rumbles=True,
    ),
    "playstation": Model(
        name="Sony Interactive Entertainment Wireless Controller",
        ids=(0x054C, 0x09CC, 0x8111),
        buttons=_COMMON | {"y": 0x133, "x": 0x134},
        dpad=_HAT,
        axes=_sticks(0, 128, 255) | _TRIGGERS,
        spare_buttons=(0x138, 0x139),
        rumbles=True,
    ),
    "two-axis": Model(
        name="USB gamepad",
        ids=(0x081F, 0xE401, 0x0110),
        buttons=_JOYSTICK,
        dpad=(Axis(0x00, 0, 127, 255), Axis(0x01, 0, 127, 255)),
        spare_buttons=(0x126, 0x127),
    ),
    "unmapped": Model(
        name="Generic USB joystick",
        ids=(0x1209, 0x0001, 0x0100),
        buttons=_JOYSTICK,
        dpad=(Axis(0x03, 0, 127, 255), Axis(0x04, 0, 127, 255)),
        axes={"lx": Axis(0x00, 0, 127, 255), "ly": Axis(0x01, 0, 127, 255)},
    ),
}
