"""Child processes, waiting and the error type that the rest of the rig shares."""

from __future__ import annotations

import shutil
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
TIMEOUT = 20.0
"""Seconds that any wait lasts unless told otherwise."""


class DeskError(Exception):
    """A step could not be done, or what it waited for did not happen."""


def until(probe: Callable[[], T | None], what: str, timeout: float = TIMEOUT) -> T:
    """Poll `probe` until it returns something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise DeskError(f"waited {timeout:g} s for {what}")
        time.sleep(0.01)
    return found


def _require(program: str) -> None:
    if shutil.which(program) is None:
        raise DeskError(f"cannot find the program {program!r} (the rig's own: see packages.txt)")


def run(
    argv: Sequence[str], env: Mapping[str, str] | None = None, check: bool = True
) -> subprocess.CompletedProcess[str]:
    """Run a short-lived tool, collecting its output."""
    _require(argv[0])
    try:
        done = subprocess.run(
            argv,
            check=False,
            env=env,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        raise DeskError(f"{' '.join(argv)} did not finish") from None
    if check and done.returncode != 0:
        raise DeskError(f"{' '.join(argv)} failed: {done.stderr.strip()}")
    return done


class Child:
    """A background process that writes to `<log>.out` and `<log>.err`.

    The kernel ends it if the thread that started it dies, so a killed test leaves no processes.
    """

    def __init__(self, argv: Sequence[str], env: Mapping[str, str], log: Path) -> None:
        _require(argv[0])
        self.name = argv[0]
        self.out = log.with_suffix(".out")
        self.err = log.with_suffix(".err")
        with self.out.open("wb") as out, self.err.open("wb") as err:
            self.process = subprocess.Popen(
                ["setpriv", "--pdeathsig", "TERM", "--", *argv],
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
            )

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    @property
    def stdout(self) -> str:
        return self.out.read_text(errors="replace")

    @property
    def stderr(self) -> str:
        return self.err.read_text(errors="replace")

    def until(self, probe: Callable[[], T | None], what: str, timeout: float = TIMEOUT) -> T:
        """Like `until`, but gives up as soon as this process has exited."""

        def guarded() -> T | None:
            running = self.running  # Read first, so that a process's last act still counts.
            found = probe()
            if not found and not running:
                raise DeskError(
                    f"{self.name} exited with {self.process.returncode} while waiting for {what}\n"
                    f"{self.stderr[-2000:]}".rstrip()
                )
            return found

        return until(guarded, what, timeout)

    def stop(self) -> None:
        """End this process alone, by its pid: SIGTERM, then SIGKILL after three seconds."""
        self.process.terminate()
        try:
            self.process.wait(3)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
