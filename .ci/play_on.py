#!/usr/bin/env python3
"""Plays a build of the game for another system, and holds it to the same matches and files as this system's."""

import argparse
import contextlib
import itertools
import json
import math
import os
import pathlib
import re
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests/fixtures"
PATIENCE_SECONDS = 120

Answer = dict[str, Any]
Point = list[float]


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {otherwise}")


class Game:
    """One run, driven through pipes."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen([*command, "--script", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, line: str | bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write((line.encode() if isinstance(line, str) else line) + b"\n")
        self.process.stdin.flush()

    def receive(self) -> Answer:
        assert self.process.stdout
        line = self.process.stdout.readline()
        expect(line.endswith(b"}\n"), f"an answer is {line!r}")
        return dict(json.loads(line))

    def say(self, *lines: str) -> Answer:
        """The answer to the last. All must succeed."""
        answer: Answer = {}
        for line in lines:
            self.send(line)
            answer = self.receive()
            expect(answer["ok"], f"{line}: {answer.get('error')}")
        return answer

    def refusal_of(self, line: str) -> str:
        self.send(line)
        return str(self.receive().get("error"))


@contextlib.contextmanager
def playing(command: list[str], *flags: object) -> Iterator[Game]:
    game = Game([*command, *map(str, flags)])
    try:
        yield game
        game.send("quit")  # With its input still open, as a bot would.
        expect(game.process.wait(PATIENCE_SECONDS) in (0, 1), "the game crashed as it ended")
    finally:
        game.process.kill()


def check_pinned_hash(options: argparse.Namespace) -> None:
    pinned = re.findall(r'pinnedHash = "(\w+)"', (ROOT / "tests/game/determinism_test.cpp").read_text())[0]
    scenario = shutil.copy(FIXTURES / "pinned-battle.toml", options.folder)
    lines = [line for line in (FIXTURES / "pinned-battle.txt").read_text().splitlines() if not line.startswith("#")]
    for threads in (1, 4):
        with playing(options.command, "--headless", "--scenario", scenario, "--threads", threads) as game:
            found = game.say(*lines)["hash"]
            expect(found == pinned, f"{threads} threads give {found}, not {pinned}")


def check_skirmish_and_its_files(options: argparse.Namespace) -> None:
    """Each build plays on from the other's save, and verifies the other's replay."""
    builds = [[options.reference], options.command]
    saves = [options.folder / f"partie 第{number}.save" for number in (1, 2)]
    hashes = set()
    for build, save in zip(builds, saves):
        with playing(build, "--headless", "--spectate", "--record", save.with_suffix(".replay")) as game:
            hashes.add(game.say("tick 2400", f"save {save}", "tick 600", "status")["hash"])
    for build, save in zip(builds, reversed(saves)):
        with playing(build, "--headless", "--load", save) as game:
            hashes.add(game.say("tick 600", "status")["hash"])
        verdict = subprocess.check_output([*build, "--headless", "--replay", save.with_suffix(".replay")])
        hashes.add(json.loads(verdict)["hash"])
    expect(len(hashes) == 1, f"one match ends on {hashes}")

    old = shutil.copy(FIXTURES / "format-1/battle.save", options.folder)
    with playing(options.command, "--headless", "--load", old) as game:
        units = json.loads((FIXTURES / "format-1/battle-units.json").read_text())["units"]
        expect([unit["pos"] for unit in game.say("units")["units"]] == [unit["pos"] for unit in units], "format 1")


def check_scripted_battles(options: argparse.Namespace) -> None:
    """Each build's script does the same, and goes on from what the other's has kept."""
    builds = [[options.reference], options.command]
    for name in ("the-pass", "the-crossing", "the-long-way-home", "from-below"):
        saves = [options.folder / f"{name}-{number}.save" for number in (1, 2)]
        hashes = set()
        for build, save in zip(builds, saves):
            with playing(build, "--headless", "--scenario", name) as game:
                hashes.add(game.say("tick 400", f"save {save}", "tick 3600", "status")["hash"])
                expect(game.say("objectives")["fault"] is None, f"the script of {name} has failed")
        for build, save in zip(builds, reversed(saves)):
            with playing(build, "--headless", "--load", save) as game:
                hashes.add(game.say("tick 3600", "status")["hash"])
        expect(len(hashes) == 1, f"{name} ends on {hashes}")


def check_march_on_a_published_map(options: argparse.Namespace) -> None:
    if "ECHELON_TEST_DATA" not in os.environ:
        print("  skipped, because ECHELON_TEST_DATA is not set")
        return
    terrain = shutil.copy(pathlib.Path(os.environ["ECHELON_TEST_DATA"], "grid-maps/gardenofwar.map"), options.folder)
    goal = (84, 314)
    hashes = set()
    for build in ([options.reference], options.command):
        with playing(build, "--headless", "--map", terrain) as game:
            men = " ".join(map(str, game.say("spawn spearman 0 132 150 count=100")["ids"]))
            game.say(f"group {men}", f"order 1 move {goal[0]} {goal[1]}", "tick 4000")
            furthest = max(math.dist(unit["pos"][::2], goal) for unit in game.say("units")["units"])
            expect(furthest < 25, f"a man is {furthest:.0f} m from the goal")
            hashes.add(game.say("status")["hash"])
    expect(len(hashes) == 1, f"one march ends on {hashes}")


def check_files_beside_a_second_game(options: argparse.Namespace) -> None:
    save, replay = options.folder / "à deux.save", options.folder / "à moi.replay"
    flags = ("--headless", "--scenario", "flat")
    with playing(options.command, *flags, "--record", replay) as first, playing(options.command, *flags) as second:
        second.say("spawn spearman 0 0 0 count=200")
        for _ in range(200):
            first.send(f"save {save}")
            second.send(f"save {save}")
            answers = [first.receive(), second.receive()]
            expect(all(answer["ok"] for answer in answers), f"saving at one moment gives {answers}")
            first.say(f"compare {save}")
        third = subprocess.run([*options.command, *flags, "--record", replay], capture_output=True, check=False)
        expect(b"another game is writing" in third.stderr, f"a second recording gives {third.stderr!r}")
        save.chmod(0o444)
        expect("à deux.save: the file is read-only" in first.refusal_of(f"save {save}"), "a read-only save is replaced")
        first.send(b"load caf\xe9.save")
        expect(not first.receive()["ok"] and first.say("status"), "a path that is not UTF-8 is not refused")


def network_matches(options: argparse.Namespace, scenario: object) -> Iterator[tuple[Game, Game]]:
    """Each build hosts the other in turn. The guest must keep in step, and the host's build must verify his replay."""
    for hosting, joining in itertools.permutations([[options.reference], options.command]):
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        replay = options.folder / f"invité {port}.replay"
        both = ("--headless", "--password", "clé")
        with playing(hosting, *both, "--scenario", scenario, "--host", port, "--bind", "127.0.0.1", "--players", 2) as host, \
                playing(joining, *both, "--join", f"127.0.0.1:{port}", "--name", "Zoë", "--record", replay) as guest:
            guest.say("set game.speed 4")
            yield host, guest
            expect(guest.say("status")["resyncs"] == 0, "the guest needed a snapshot")
            expect(host.say("players")["players"][1]["name"] == "Zoë", "the guest's name is changed")
        subprocess.check_output([*hosting, "--headless", "--replay", replay])


def expect_in_step(host: Game, guest: Game, tick: int) -> None:
    expect(host.say(f"until {tick}")["hash"] == guest.say(f"until {tick}")["hash"], f"the builds differ at tick {tick}")


def check_network_skirmish(options: argparse.Namespace) -> None:
    """Two minutes, of which the opponent plays half."""
    for host, guest in network_matches(options, "skirmish-2v2"):
        for game in (host, guest):
            team = game.say("status")["player"]
            own = next(group for group in game.say("groups")["groups"] if group["team"] == team)
            game.say(f"order {own['id']} attack-move 0 0")
        expect_in_step(host, guest, 2400)
        guest.say("resign")


def check_network_battle_to_its_end(options: argparse.Namespace) -> None:
    scenario = options.folder / "mêlée.toml"
    scenario.write_text((FIXTURES / "pinned-battle.toml").read_text().replace("[battle]", "[battle]\nvictory = true\nrout = 50"))
    for host, guest in network_matches(options, scenario):
        for tick in range(200, 6000, 200):
            expect_in_step(host, guest, tick)
            if guest.say("status")["winner"] is not None:
                break
        winners = [game.say("status")["winner"] for game in (host, guest)]
        expect(winners[0] == winners[1] is not None, f"the winners are {winners}")


class Hands:
    """A real pointer and keyboard, on the game's window."""

    def __init__(self, game: Game, options: argparse.Namespace) -> None:
        self.game = game
        self.scale = options.scale
        game.say("wait 500")
        found = self.xdotool(f"search --sync --onlyvisible --name --class ^{options.title.replace(' ', '.')}")
        self.window = found.split()[0]
        self.xdotool(f"windowfocus --sync {self.window}")

    def xdotool(self, words: str) -> str:
        output = subprocess.check_output(["xdotool", *words.split()], text=True, timeout=PATIENCE_SECONDS)
        self.game.say("wait 600")  # So that the next is no double click.
        return output

    def to(self, point: Point) -> str:
        return f" mousemove --window {self.window} {round(point[0] * self.scale)} {round(point[1] * self.scale)} "

    def to_ground(self, x: float, z: float) -> str:
        return self.to(self.game.say(f"project {x} 0 {z}")["screen"])

    def to_unit(self, unit: Answer) -> str:
        screen = self.game.say(f"units {unit['id']}")["units"][0]["screen"]
        return self.to([(base + top) / 2 for base, top in zip(screen["base"], screen["top"])])

    def until(self, label: str, ticks_meanwhile: int = 0) -> None:
        """Until a panel shows that text."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while label not in (shown := [widget["label"] for widget in self.game.say("widgets")["widgets"]]):
            expect(time.monotonic() < deadline, f"no panel shows '{label}': {shown}")
            self.game.say(f"tick {ticks_meanwhile}", "wait 50")


def play_tutorial(game: Game, hands: Hands) -> None:
    def men(kind: str, team: int = 0) -> list[Answer]:
        return [unit for unit in game.say("units")["units"] if (unit["type"], unit["team"]) == (kind, team)]

    def learn(number: str, lesson: str, words: Callable[[], str]) -> None:
        hands.until(number, ticks_meanwhile=20)  # Its title may be a button's too.
        hands.until(lesson)
        hands.xdotool(words())

    spearman = men("spearman")[44]
    selecting: dict[str, Callable[[], str]] = {
        "Click": lambda: hands.to_unit(men("spearman")[0]) + "click 1",
        "Add": lambda: hands.to_unit(spearman) + "keydown shift click 1 keyup shift",
        "Box": lambda: hands.to_ground(10, 4) + "mousedown 1" + hands.to_ground(19, 15) + "mouseup 1",
        "Double click": lambda: hands.to_unit(spearman) + "click --repeat 2 --delay 20 1",
        "Make a group": lambda: "key g",
        "March": lambda: hands.to_ground(0, -6) + "click 3",
    }
    for number, (lesson, words) in enumerate(selecting.items(), 1):
        learn(f"CHAPTER 1 OF 6, LESSON {number} OF 6", lesson, words)

    game.say("scenario tutorial-on-foot", "wait 2000")
    learn("CHAPTER 6 OF 6, LESSON 1 OF 6", "Lead on foot", lambda: hands.to_unit(men("spearman")[-1]) + "click 1 key v keydown w")
    learn("CHAPTER 6 OF 6, LESSON 2 OF 6", "Hold here", lambda: "keyup w key h")
    learn("CHAPTER 6 OF 6, LESSON 3 OF 6", "Follow me", lambda: "key v")
    expect(game.say("status")["view"] == "command", "he cannot step out")


def make_a_battle(game: Game, hands: Hands, options: argparse.Namespace) -> None:
    game.say("edit flat", "wait 500", "click Stamp")
    hands.xdotool(hands.to_ground(-20, 0) + "click 1")
    game.say("click Pieces", "click Force")
    hands.xdotool(hands.to_ground(0, 10) + "click 1")
    game.say("click Area")
    hands.xdotool(hands.to_ground(0, -20) + "mousedown 1" + hands.to_ground(8, -20) + "mouseup 1")
    game.say("click Battle", 'click "Add a script"')
    folder = options.players_folder / "custom/scenarios/new-battle"
    subprocess.check_output([options.reference, "--check", folder])
    game.say("scenario new-battle", "order 1 move 0 -20", "tick 600")
    expect(game.say("status")["winner"] == 0, "the new battle cannot be won")
    expect(any(game.say(f"block -20 {y} 0")["material"] != "air" for y in range(12)), "nothing was stamped")


def check_tutorial_and_editor_in_a_real_window(options: argparse.Namespace) -> None:
    with playing(options.command, "--scenario", "tutorial", "--set", "camera.edge-scroll=off") as game:
        hands = Hands(game, options)
        picture = options.folder / "écran.png"
        game.say(f"screenshot {picture}")
        width = int.from_bytes(picture.read_bytes()[16:20], "big")
        expect(width == 1280 * options.scale, f"the picture is {width} pixels wide")
        hands.xdotool("key F5")
        hands.until("Saved: Quick save")
        expect(list(options.players_folder.glob("saves/quick_save-*.save")), f"no save in {options.players_folder}")
        play_tutorial(game, hands)
        make_a_battle(game, hands, options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", required=True, help="this system's build")
    parser.add_argument("--folder", required=True, type=pathlib.Path, help="an empty one, which both builds can see")
    parser.add_argument("--window", action="store_true", help="also play in a real window, through DISPLAY")
    parser.add_argument("--title", default="Echelon", help="or class of that window")
    parser.add_argument("--scale", type=float, default=1, help="of its desktop")
    parser.add_argument("--players-folder", type=pathlib.Path,
                        default=pathlib.Path(os.environ.get("XDG_DATA_HOME", ""), "echelon"))
    parser.add_argument("command", nargs="+", help="what starts the other build")
    options = parser.parse_args()
    options.folder /= "dossier d'été"
    options.folder.mkdir()

    checks = [check_pinned_hash, check_skirmish_and_its_files, check_scripted_battles, check_march_on_a_published_map,
              check_files_beside_a_second_game, check_network_skirmish, check_network_battle_to_its_end,
              *([check_tutorial_and_editor_in_a_real_window] if options.window else [])]
    for check in checks:
        print(check.__name__.removeprefix("check_").replace("_", " "), flush=True)
        check(options)
    print(f"{len(checks)} passed, 0 failed")


main()
