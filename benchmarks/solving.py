"""Time the solvers of whichever Rummy Club this Python has, and print the figures as JSON.

`benchmarks.engine` runs this file for the release too, so it uses only what the release had.
Each case is timed once, in CPU time, in a process that starts with empty caches.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rummyclub.rules.catalogue import changed, load_rules
from rummyclub.rules.judge import judge
from rummyclub.rules.tile_search import arrange_tiles

HERE = Path(__file__).resolve().parent
CASES = HERE.parent / "tests" / "cases"
Case = dict[str, Any]


def read(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def judge_hand(case: Case) -> None:
    rules = load_rules(case["rules"])
    if "house" in case:
        rules = changed(rules, case["house"])
    options = {key: case.get(key, False) for key in ("neighbours", "drawn")}
    judge(rules, case["cards"], case["joker"], **options)


def judge_tiles(case: Case) -> None:
    arrange_tiles(load_rules("rummikub"), case["tiles"])


def milliseconds(solve: Callable[[Case], None], cases: list[Case]) -> list[float]:
    times = []
    for case in cases:
        began = time.process_time()
        solve(case)
        times.append(1000 * (time.process_time() - began))
    return times


def usual_hands() -> dict[str, float]:
    hands = read(CASES / "hands.jsonl")
    plain = [case for case in hands if case["rules"] == "club-27" and not case.get("drawn")]
    times = milliseconds(judge_hand, plain)
    return {
        "judge": statistics.median(times),
        "percentile": statistics.quantiles(times, n=100)[-1],
        "worst": max(times),
        "drawn": max(milliseconds(judge_hand, [case for case in hands if case.get("drawn")])),
    }


def slow_hands() -> dict[str, float]:
    hands = read(HERE / "slow_hands.jsonl") + read(CASES / "slow.jsonl")
    return {"slow": max(milliseconds(judge_hand, hands))}


def tiles() -> dict[str, float]:
    return {"tiles": max(milliseconds(judge_tiles, read(CASES / "tiles.jsonl")))}


MEASURES = {"usual_hands": usual_hands, "slow_hands": slow_hands, "tiles": tiles}

if __name__ == "__main__":
    print(json.dumps(MEASURES[sys.argv[1]]()))
