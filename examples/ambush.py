#!/usr/bin/env python3
"""Plays a small battle through the console: one line in, one line of JSON out.

usage: examples/ambush.py PROGRAM [FLAG...]

With --headless it is over in a moment. Without it, the same battle is shown in a window.
"""

import json
import subprocess
import sys

game = subprocess.Popen([*sys.argv[1:], "--scenario", "flat", "--script", "-"],
                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(*words):
    print(*words, file=game.stdin, flush=True)
    answer = json.loads(game.stdout.readline())
    if not answer["ok"]:
        sys.exit(answer["error"])
    return answer


def muster(kind, team, x, z, count):
    ids = ask("spawn", kind, team, x, z, f"count={count}")["ids"]
    return ask("group", *ids)["group"]


def soldiers_of(team):
    return [unit for unit in ask("units")["units"] if unit["team"] == team]


ask("camera", 0, 0, 70)
spears = muster("spearman", 0, 0, 15, 36)
horse = muster("cavalry", 0, 40, -10, 16)
column = muster("spearman", 1, 0, -40, 36)
ask("order", column, "attack-move", 0, 40)

# Let them come on, and then spring the trap.
while max(unit["pos"][2] for unit in soldiers_of(1)) < 0:
    ask("wait", 250)
for group in (spears, horse):
    ask("order", group, "attack", soldiers_of(1)[0]["id"])
ask("wait", 25000)

print(f"{len(soldiers_of(0))} of 52 ambushers and {len(soldiers_of(1))} of 36 marchers are left")
game.stdin.close()
sys.exit(game.wait())
