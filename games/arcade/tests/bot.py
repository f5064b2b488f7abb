"""A Tetris Bot Protocol bot that plays simply, or misbehaves: bot.py MANNER LOG."""

import json
import os
import sys
import time
from typing import Any

Cell = tuple[int, int]

# Each piece facing north, from its centre.
SHAPES = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
}
FACINGS = ["north", "east", "south", "west"]


def cells(place: dict[str, Any]) -> set[Cell]:
    shape = SHAPES[place["type"]]
    for _ in range(FACINGS.index(place["orientation"])):
        shape = [(y, -x) for x, y in shape]
    return {(place["x"] + x, place["y"] + y) for x, y in shape}


def cleared(stack: set[Cell]) -> set[Cell]:
    full = [y for y in range(40) if all((x, y) in stack for x in range(10))]
    return {(x, y - sum(row < y for row in full)) for x, y in stack if y not in full}


def untidiness(stack: set[Cell]) -> int:
    return sum(y + 30 * (y > 0 and (x, y - 1) not in stack) for x, y in stack)


def drops(stack: set[Cell], piece: str) -> list[dict[str, Any]]:
    def fits(place: dict[str, Any]) -> bool:
        return all(0 <= x < 10 and y >= 0 and (x, y) not in stack for x, y in cells(place))

    found = []
    for facing in FACINGS:
        for x in range(10):
            place: dict[str, Any] = {"type": piece, "orientation": facing, "x": x, "y": 20}
            if fits(place):
                while fits({**place, "y": place["y"] - 1}):
                    place["y"] -= 1
                found.append(place)
    return found


def say(**message: Any) -> None:
    print(json.dumps(message), flush=True)


def main(manner: str, log_path: str) -> None:
    stack: set[Cell] = set()
    queue: list[str] = []
    hold = None
    asked = 0
    with open(log_path, "w", buffering=1) as log:
        print(json.dumps({"pid": os.getpid()}), file=log)
        while manner == "rubbish":
            sys.stdout.buffer.write(b'\xff{"type": \n[1, 2]\n' + b"x" * 3_000_000)
            time.sleep(0.05)
        say(type="info", name="Simple", version="1", author="Afterglow", features=[])
        for line in sys.stdin:
            log.write(line)
            message = json.loads(line)
            match message["type"], manner:
                case "rules", _:
                    say(type="ready", unknown_field=True)
                case "start", _:
                    rows = enumerate(message["board"])
                    stack = {(x, y) for y, row in rows for x, cell in enumerate(row) if cell}
                    queue, hold = message["queue"], message["hold"]
                case "new_piece", _:
                    queue.append(message["piece"])
                case "play", _:
                    place = message["move"]["location"]
                    stack = cleared(stack | cells(place))
                    piece = queue.pop(0)
                    if piece != place["type"]:
                        queue, hold = queue if hold else queue[1:], piece
                case "suggest", "hang":
                    time.sleep(600)
                case ("suggest", "die") | ("quit", _):
                    return
                case "suggest", "impossible":
                    wild = [{"type": queue[0], "orientation": "north", "x": 4, "y": y} for y in (9, -1, 1e99)]
                    say(type="suggestion", moves=[{"location": one, "spin": "none"} for one in wild] + [7])
                case "suggest", _:
                    asked += 1
                    places = drops(stack, queue[0]) + drops(stack, hold or queue[1])
                    places.sort(key=lambda place: untidiness(cleared(stack | cells(place))))
                    # Like a real bot, it has nothing to say the first time.
                    places = [] if manner == "nothing" or asked == 1 else places[:3]
                    say(type="suggestion", moves=[{"location": one, "spin": "none"} for one in places])


main(*sys.argv[1:])
