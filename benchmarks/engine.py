"""The hand solver and the tile solver, of the last release and the present code in turn.

uv run python -m benchmarks.engine
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.club import ROOT, Version, released

# How many times each version runs a measure of `solving.py`. The middle figure counts.
RUNS = {"usual_hands": 9, "slow_hands": 3, "tiles": 3}
MEDIAN_RATIO = 0.61
# What is measured, and its target in milliseconds where the target is not that ratio.
FIGURES = {
    "judge": ("27 cards, median", None),
    "percentile": ("27 cards, 99th percentile", 30),
    "worst": ("27 cards, worst", 100),
    "drawn": ("With the drawn card, worst", 100),
    "slow": ("The slowest hand that the search has found", 100),
    "tiles": ("Rummikub tables, worst", 200),
}


def measured(versions: list[Version]) -> list[dict[str, float]]:
    runs: list[dict[str, list[float]]] = [defaultdict(list) for _ in versions]
    for name, times in RUNS.items():
        for _ in range(times):
            for version, figures in zip(versions, runs, strict=True):
                printed = version.run(ROOT / "benchmarks" / "solving.py", name)
                for key, figure in json.loads(printed).items():
                    figures[key].append(figure)
    return [{key: median(some) for key, some in figures.items()} for figures in runs]


def main() -> None:
    before, now = measured([released(), Version(ROOT, Path(sys.executable))])
    print("| Measure | Release | Now | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    for key, (name, limit) in FIGURES.items():
        ratio = now[key] / before[key]
        target = f"{limit} ms" if limit else f"{MEDIAN_RATIO}×"
        met = now[key] <= limit if limit else ratio <= MEDIAN_RATIO
        times = f"{before[key]:.2f} ms | {now[key]:.2f} ms | {ratio:.2f}×"
        print(f"| {name} | {times} | {target} | {'yes' if met else 'no'} |")


if __name__ == "__main__":
    main()
