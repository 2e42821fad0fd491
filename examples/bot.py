#!/usr/bin/env python3
"""Plays a skirmish against the easy opponent, through the console: one line in, one line of JSON out.

usage: examples/bot.py PROGRAM [FLAG...]

It plays fairly: every line goes under `as 0`, so it sees only what player 0 sees. It says what it wants by missions,
and leaves formations, wings and reserves to its leaders. With --headless the match takes seconds.
"""

import json
import math
import subprocess
import sys
from typing import Any

Json = dict[str, Any]
Point = tuple[float, float]

TICKS_A_THOUGHT = 40
LAST_TICK = 20 * 60 * 40  # Forty minutes.
MEN_FOR_THE_KEEP = 170
MEN_TO_PRESS_ON = 60
SQUADS = ["spearman", "archer", "spearman", "spearman", "archer", "cavalry"]


def place_of(thing: Json) -> Point:
    return thing["pos"][0], thing["pos"][2]


class Bot:
    def __init__(self, command: list[str]) -> None:
        flags = ["--scenario", "skirmish", "--set", "opponent.level=0", "--script", "-"]
        self.game = subprocess.Popen([*command, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.squads_raised = 0
        self.goal: Point | None = None
        self.is_storming = False

    def ask(self, *words: object) -> Json:
        """A refusal is no matter: the next thought starts from what is so."""
        assert self.game.stdin and self.game.stdout
        print("as 0", *words, file=self.game.stdin, flush=True)
        return json.loads(self.game.stdout.readline())

    def recruit(self, seen: Json) -> None:
        barracks = [unit for unit in seen["units"] if unit["team"] == 0 and unit["type"] == "barracks"]
        kind = SQUADS[self.squads_raised % len(SQUADS)]
        team = seen["teams"][0]
        squad = self.ask("rule", kind, "squad")["value"]
        if barracks and team["supply"] >= squad * self.ask("rule", kind, "cost")["value"]:
            self.squads_raised += self.ask("recruit", barracks[0]["id"], kind)["ok"]

    def gather(self, seen: Json) -> Json | None:
        """Puts each new squad under the general, whose mission then takes it along. Returns his group."""
        units = {unit["id"]: unit for unit in seen["units"]}
        roots = [group for group in seen["groups"] if group["team"] == 0 and group["parent"] is None
                 and units[group["leader"]]["type"] != "sapper"]
        if not roots:
            return None
        general = max(roots, key=lambda group: (len(group["subgroups"]), -group["id"]))
        for group in roots:
            if group is not general:
                self.ask("attach", group["id"], general["id"])
                self.goal = None
        return general

    def choose_goal(self, seen: Json, here: Point) -> Point:
        own = [unit for unit in seen["units"] if unit["team"] == 0]
        men = sum(not unit["building"] for unit in own)
        self.is_storming = men >= (MEN_TO_PRESS_ON if self.is_storming else MEN_FOR_THE_KEEP)
        keeps = {unit["team"]: place_of(unit) for unit in seen["units"] if unit["type"] == "keep"}
        home = keeps.get(0, here)
        theirs = keeps.get(1, (-home[0], -home[1]))  # Until it has been seen: across the map.
        raiders = [place_of(unit) for unit in seen["units"]
                   if unit["team"] != 0 and math.dist(place_of(unit), home) < 50]
        if self.is_storming:
            return theirs
        if len(raiders) > 10:
            return raiders[0]
        flags = [place_of(flag) for flag in seen["flags"]
                 if flag["holder"] != 0 and math.dist(place_of(flag), theirs) > 60]
        return min(flags, key=lambda flag: math.dist(flag, here) + math.dist(flag, home), default=home)

    def command(self, seen: Json, general: Json) -> None:
        leader = next(unit for unit in seen["units"] if unit["id"] == general["leader"])
        goal = self.choose_goal(seen, place_of(leader))
        is_fighting = any(group["fighting"] for group in seen["groups"] if group["team"] == 0)
        is_new = self.goal is None or math.dist(goal, self.goal) > 25
        if not general["orders"] or (is_new and not is_fighting):
            self.ask("order", general["id"], "assault", *goal)
            self.goal = goal

    def play(self) -> bool:
        seen = self.ask("step", 1)
        while seen["winner"] is None and not seen["draw"] and seen["tick"] < LAST_TICK:
            self.recruit(seen)
            if general := self.gather(seen):
                self.command(seen, general)
            seen = self.ask("step", TICKS_A_THOUGHT)
        has_won: bool = seen["winner"] == 0
        print(f"The bot has {'won' if has_won else 'not won'} after {seen['tick'] / 1200:.1f} minutes")
        self.game.communicate()
        return has_won


if __name__ == "__main__":
    sys.exit(0 if Bot(sys.argv[1:]).play() else 1)
