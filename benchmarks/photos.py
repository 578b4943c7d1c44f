"""How well and how fast the reader reads a folder of labelled photographs.

    python -m benchmarks.photos FOLDER [--faults]

Each line of the folder's `labels.jsonl` gives a `file`, its `cards`, its pack's `indices` and, if
they are known, its `groups`, which may be read backwards if it says `either_way`.
Files are counted apart by what their names have before a hyphen.
"""

import json
import multiprocessing
import re
import time
from collections import Counter, defaultdict
from io import BytesIO
from pathlib import Path
from statistics import median

import click
from PIL import Image, ImageOps

from rummyclub.vision.pictures import open_picture
from rummyclub.vision.reader import read_cards
from rummyclub.vision.reading import Reading, RetakePicture


def read(raw: bytes, indices: int) -> Reading:
    try:
        return read_cards(open_picture(raw), indices)
    except RetakePicture:
        return Reading(())


def marked(label: dict, reading: Reading) -> tuple[Counter, str]:
    """A picture's counts, and its faults in words. A refused picture's cards count as missed."""
    truth = Counter(label["cards"])
    named = Counter(str(one.card) for one in reading.found if one.card)
    sure = Counter(str(one.card) for one in reading.found if not one.doubtful)
    groups = [[str(one.card or "?") for one in group] for group in reading.groups]
    if label.get("either_way"):
        groups = [group if group in label["groups"] else group[::-1] for group in groups]
    blanks = len(reading.found) - named.total()
    cards_right = named == truth and not blanks
    all_right = cards_right and sorted(groups) == sorted(label.get("groups", groups))
    counts = Counter(
        pictures=1,
        refused=not groups,
        cards=truth.total(),
        readings=named.total(),
        right=(named & truth).total(),
        doubtful=named.total() - sure.total(),
        blanks=blanks,
        wrong_and_sure=(sure - truth).total(),
        cards_right=cards_right,
        all_right=all_right,
    )
    if all_right:
        return counts, ""
    if cards_right:
        return counts, f"grouped as {[group for group in groups if group not in label['groups']]}"
    missed, extra = (" ".join(cards.elements()) for cards in (truth - named, named - truth))
    return counts, f"missed [{missed}], extra [{extra}], {blanks} to fill"


def summary(name: str, counts: Counter) -> str:
    def share(part: str, whole: str) -> str:
        return f"{counts[part]}/{counts[whole]} ({counts[part] / max(counts[whole], 1):.1%})"

    return (
        f"{name}: cards read {share('right', 'cards')}, readings right {share('right', 'readings')}"
        f", hands with every card right {share('cards_right', 'pictures')}"
        f" and any labelled groups too {share('all_right', 'pictures')}"
        f"; {counts['doubtful']} doubtful"
        f", {counts['wrong_and_sure']} wrong yet sure, {counts['blanks']} to fill"
        f", {counts['refused']} refused"
    )


def twelve_megapixels(path: Path) -> bytes:
    with Image.open(path) as picture:
        ImageOps.pad(picture.convert("RGB"), (4000, 3000)).save(
            jpeg := BytesIO(), "JPEG", quality=92
        )
    return jpeg.getvalue()


def cost(pictures: list[tuple[bytes, int]]) -> str:
    """From a file's bytes to its reading. It runs in a new process, whose peak Linux keeps."""
    seconds = []
    for raw, indices in pictures:
        start = time.perf_counter()
        read(raw, indices)
        seconds.append(time.perf_counter() - start)
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
    return (
        f"12 megapixels, {len(seconds)} pictures: median {median(seconds):.2f} s, "
        f"slowest {max(seconds):.2f} s, peak {peak:.0f} MB"
    )


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--faults", is_flag=True, help="Say what was wrong in each picture.")
def main(folder: Path, faults: bool) -> None:
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    totals = defaultdict(Counter)
    for label in labels:
        reading = read((folder / label["file"]).read_bytes(), label.get("indices", 2))
        counts, fault = marked(label, reading)
        totals[label["file"].partition("-")[0] if "-" in label["file"] else "others"] += counts
        if faults and fault:
            print(f"{label['file']}: {fault}")
    for name, counts in [*totals.items(), ("All", sum(totals.values(), Counter()))]:
        print(summary(name, counts))
    timed = labels[:: len(labels) // 15 + 1]
    large = [(twelve_megapixels(folder / one["file"]), one.get("indices", 2)) for one in timed]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.apply(cost, (large,)))


if __name__ == "__main__":
    main()
