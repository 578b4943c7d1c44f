"""Time the hand solver and the tile solver against their targets.

Run with `uv run python benchmarks/engine.py`. Each case is timed once, starting from empty caches.
"""

import json
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rummyclub.rules.catalogue import load_rules
from rummyclub.rules.judge import judge
from rummyclub.rules.tile_search import arrange_tiles

CASES = Path(__file__).parent.parent / "tests" / "cases"
Case = dict[str, Any]


def read(name: str) -> list[Case]:
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def judge_hand(case: Case) -> None:
    options = {key: case.get(key, False) for key in ("neighbours", "drawn")}
    judge(load_rules(case["rules"]), case["cards"], case["joker"], **options)


def judge_tiles(case: Case) -> None:
    arrange_tiles(load_rules("rummikub"), case["tiles"])


def milliseconds(solve: Callable[[Case], None], cases: list[Case]) -> list[float]:
    times = []
    for case in cases:
        began = time.perf_counter()
        solve(case)
        times.append(1000 * (time.perf_counter() - began))
    return times


def measures() -> Iterator[tuple[str, float, int]]:
    """What was measured, the time it took and its target, in milliseconds."""
    hands = read("hands.jsonl")
    plain = [case for case in hands if case["rules"] == "club-27" and not case.get("drawn")]
    times = milliseconds(judge_hand, plain)
    yield "27 cards, median", statistics.median(times), 1
    yield "27 cards, 99th percentile", statistics.quantiles(times, n=100)[-1], 30
    yield "27 cards, worst", max(times), 100
    drawn = [case for case in hands if case.get("drawn")]
    yield "With the drawn card, worst", max(milliseconds(judge_hand, drawn)), 300
    yield "Slow hands, worst", max(milliseconds(judge_hand, read("slow.jsonl"))), 300
    yield "Rummikub tables, worst", max(milliseconds(judge_tiles, read("tiles.jsonl"))), 200


def main() -> None:
    print("| Measure | Time | Target | Met |\n|---|---|---|---|")
    for name, took, target in measures():
        print(f"| {name} | {took:.2f} ms | {target} ms | {'yes' if took < target else 'no'} |")


if __name__ == "__main__":
    main()
