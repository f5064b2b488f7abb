#!/usr/bin/env python3
"""Run a program on a private desktop and play a script of input against it. See README.md."""

from __future__ import annotations

import argparse
import inspect
import re
import shlex
import signal
import sys
import time
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from desk_base import TIMEOUT, DeskError, until
from desk_desktop import Desk
from desk_pads import MAX_PADS

__all__ = ["Desk", "DeskError"]

Step = Callable[..., object]
_PARSERS: dict[str, Callable[[str], object]] = {
    "int": int,
    "float": float,
    "bool": lambda word: bool(["no", "yes"].index(word)),
}


class Script:
    """The steps that a script can name, bound to one desk and one command."""

    def __init__(self, desk: Desk, command: Sequence[str]) -> None:
        self.desk = desk
        self.command = command
        self.launched = False
        self.exit_checked = False
        self.rumbles_seen = 0
        self.lap_started = 0.0
        self.steps: dict[str, Step] = {
            "sleep": self.sleep,
            "wait-window": desk.wait_window,
            "wait-output": desk.wait_output,
            "wait-stderr": desk.wait_stderr,
            "wait-exit": self.wait_exit,
            "wait-rumble": self.wait_rumble,
            "launch": self.launch,
            "stopwatch": self.stopwatch,
            "peak-memory": self.peak_memory,
            "key": desk.key_tap,
            "key-down": desk.key_down,
            "key-up": desk.key_up,
            "type": desk.type_text,
            "mouse-move": desk.mouse_move,
            "mouse-down": desk.mouse_down,
            "mouse-up": desk.mouse_up,
            "click": desk.click,
            "resize": desk.resize,
            "minimise": desk.minimise,
            "restore": desk.restore,
            "unfocus": desk.unfocus,
            "focus": desk.focus,
            "close": desk.close_window,
            "kill": desk.kill,
            "freeze": desk.freeze,
            "thaw": desk.thaw,
            "screenshot": desk.screenshot,
            "pad-model": desk.pads.set_model,
            "pad-plug": desk.pads.plug,
            "pad-unplug": desk.pads.unplug,
            "pad-press": desk.pads.press,
            "pad-release": desk.pads.release,
            "pad-tap": desk.pads.tap,
            "pad-axis": desk.pads.axis,
            "audio-plug": desk.audio.plug,
            "audio-unplug": desk.audio.unplug,
        }

    def play(self, text: str) -> None:
        """Check every line, launch the program, then do the lines in order."""
        lines = list(enumerate(text.splitlines(), 1))
        for dry in (True, False):
            if not dry:
                self.launch()
            for number, line in lines:
                try:
                    if words := shlex.split(line, comments=True):
                        step, arguments = self._parse(*words)
                        if not dry:
                            step(*arguments)
                except (DeskError, ValueError, re.error) as error:
                    raise DeskError(f"line {number}: {line.strip()}: {error}") from None
        if not self.desk.running and not self.exit_checked:
            self.wait_exit()

    def _parse(self, name: str, *words: str) -> tuple[Step, list[object]]:
        """Convert a line's words to the types that its step's signature declares."""
        if name not in self.steps:
            raise DeskError(f"no such step; there are: {' '.join(self.steps)}")
        signature = inspect.signature(self.steps[name])
        parameters = signature.parameters.values()
        try:
            signature.bind(*words)
            pairs = zip(parameters, words)
            return self.steps[name], [_PARSERS.get(p.annotation, str)(word) for p, word in pairs]
        except (TypeError, ValueError):
            usage = [p.name if p.default is p.empty else f"[{p.name}]" for p in parameters]
            raise DeskError(f"usage: {name} {' '.join(usage).upper()}".rstrip()) from None

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def stopwatch(self, label: str) -> None:
        now = time.monotonic()
        print(f"{label} {(now - self.lap_started) * 1000:.0f}")
        self.lap_started = now

    def peak_memory(self, label: str) -> None:
        status = Path(f"/proc/{self.desk.program.process.pid}/status").read_text()
        kibibytes = int(status.split("VmHWM:")[1].split()[0])
        print(f"{label} {kibibytes * 1024 / 1e6:.0f}")

    def launch(self) -> None:
        if self.launched and not self.desk.running:
            if not self.exit_checked:
                self.wait_exit()
            self.echo_output()
        self.lap_started = time.monotonic()
        self.desk.launch(self.command)
        self.launched, self.exit_checked = True, False

    def wait_exit(self, code: int = 0, timeout: float = TIMEOUT) -> None:
        actual = self.desk.wait_exit(timeout)
        if actual != code:
            raise DeskError(f"the program exited with {actual}, not {code}")
        self.exit_checked = True

    def wait_rumble(self, pad: int, timeout: float = TIMEOUT) -> None:
        def next_rumble() -> int | None:
            log = list(enumerate(self.desk.pads.rumble_log(), 1))[self.rumbles_seen :]
            return next((n for n, r in log if r.pad == pad and (r.strong or r.weak)), None)

        self.rumbles_seen = until(next_rumble, f"pad {pad} to rumble", timeout)

    def echo_output(self) -> None:
        if self.launched:
            sys.stdout.write(self.desk.program.stdout)
            for line, repeats in groupby(self.desk.program.stderr.splitlines()):
                count = sum(1 for _ in repeats)
                print(line if count == 1 else f"{line} [{count} times]", file=sys.stderr)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, usage="%(prog)s [options] SCRIPT -- PROGRAM [ARGUMENT ...]"
    )
    add = parser.add_argument
    add("script", metavar="SCRIPT", help="a file of steps, or - for standard input")
    add("--pads", type=int, default=0, choices=range(MAX_PADS + 1), help="pads at the start")
    add("--audio", metavar="WAV", help="give the program a sound device, and record it")
    add("--rumble", metavar="FILE", help="write 'seconds pad strong weak' for each change")
    add("--home", metavar="DIR", help="keep the program's home and XDG folders here")
    add("--screen", metavar="WxH", default="1920x1080", help="default: %(default)s")
    split = argv.index("--") if "--" in argv else len(argv)
    options, command = parser.parse_args(argv[:split]), argv[split + 1 :]
    if not command:
        parser.error("name the program after --")

    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        text = sys.stdin.read() if options.script == "-" else Path(options.script).read_text()
        with Desk(options.pads, bool(options.audio), options.screen, options.home) as desk:
            script = Script(desk, command)
            try:
                script.play(text)
            finally:
                script.echo_output()
                if options.audio:
                    time.sleep(0.2)  # The last of the sound is still on its way.
                    desk.audio.save(options.audio)
                if options.rumble:
                    log = desk.pads.rumble_log()
                    rows = [f"{r.seconds:.3f} {r.pad} {r.strong:.3f} {r.weak:.3f}\n" for r in log]
                    Path(options.rumble).write_text("".join(rows))
    except (DeskError, OSError) as error:
        print(f"desk: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
