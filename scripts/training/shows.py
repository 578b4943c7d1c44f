"""Writes generated shows, with their labels, for `benchmarks/photos.py`.

python -m scripts.training.shows FOLDER
"""

import json
from pathlib import Path

import click
import cv2

from scripts.training import scenes

# The longer side of a picture. The last is a 12-megapixel phone's, once it has been opened.
SIDES = (640, 1280, 1600, 2000, 2400)


@click.command()
@click.argument("folder", type=Path)
@click.option("--count", default=300)
@click.option("--validation", is_flag=True, help="Use the training designs, to choose thresholds.")
def main(folder: Path, count: int, validation: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "labels.jsonl").open("w") as labels:
        for number in range(count):
            cards, side = (13, 21, 27)[number % 3], SIDES[number % len(SIDES)]
            scene = scenes.show(f"{validation} {number}", cards, side, held_out=not validation)
            name = f"{side}px-{number:03}.jpg"
            cv2.imwrite(str(folder / name), scene.pixels)
            groups = [[str(card) for card in group] for group in scene.groups]
            label = {
                "file": name,
                "indices": scene.indices,
                "cards": [card for group in groups for card in group],
                "groups": groups,
                # Cards that do not overlap look the same from both sides of the table.
                "either_way": scene.style == "spread",
            }
            print(json.dumps(label), file=labels)


if __name__ == "__main__":
    main()
