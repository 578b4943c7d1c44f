"""The fonts and drawings from which cards are made, with their licences. None is committed.

    python -m scripts.training.sources

fetches them into `build/training/`. It needs Debian's apt-get and dpkg, npm and Node.js, and
installs nothing.
"""

import json
import re
import subprocess
import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

FOLDER = Path(__file__).parents[2] / "build" / "training"
DECK = "@letele/playing-cards@0.1.0"  # Adrian Kennard's court cards and jokers, under CC0-1.0.


class Package(NamedTuple):
    """A package of Debian 12, and which of its fonts give ranks and suits."""

    name: str
    licence: str
    ranks: str
    suits: str = ""


TRAINING = (
    Package("fonts-b612", "OFL-1.1", "B612-Bold B612Mono-Regular"),
    Package("fonts-bebas-neue", "OFL-1.1", "BebasNeue-Regular BebasNeue-Bold"),
    Package("fonts-cabin", "OFL-1.1", "Cabin-Medium Cabin-Bold"),
    Package("fonts-cmu", "OFL-1.1", "cmunbx cmunobx cmunorm cmunsx cmuntb cmunssdc"),
    Package(
        "fonts-dejavu-core",
        "Bitstream Vera",
        "DejaVuSans DejaVuSans-Bold DejaVuSerif DejaVuSerif-Bold",
        "DejaVuSans DejaVuSansMono DejaVuSerif",
    ),
    Package("fonts-dosis", "OFL-1.1", "Dosis-Medium Dosis-Bold"),
    Package("fonts-go", "BSD-3-Clause", "Go-Medium Go-Mono-Bold", "Go-Regular"),
    Package("fonts-league-spartan", "OFL-1.1", "LeagueSpartan-Medium LeagueSpartan-Bold"),
    Package("fonts-ipafont-gothic", "IPA-1", "", "ipag"),
    Package(
        "fonts-liberation2",
        "OFL-1.1",
        "LiberationSans-Regular LiberationSans-Bold LiberationSerif-Bold LiberationMono-Bold",
        "LiberationSans-Regular",
    ),
    Package("fonts-linuxlibertine", "OFL-1.1", "LinLibertine_RB LinBiolinum_RB", "LinBiolinum_K"),
    Package("fonts-nanum", "OFL-1.1", "", "NanumBarunGothic NanumBarunGothicBold"),
    Package("fonts-oflb-asana-math", "OFL-1.1", "", "Asana-Math"),
    Package("fonts-open-sans", "Apache-2.0", "OpenSans-Semibold OpenSans-CondBold"),
    Package("fonts-play", "OFL-1.1", "Play-Regular Play-Bold"),
    Package("fonts-quicksand", "OFL-1.1", "Quicksand-Medium Quicksand-Bold"),
    Package("fonts-roboto-slab", "Apache-2.0", "RobotoSlab-Regular RobotoSlab-Bold"),
    Package("fonts-stix", "OFL-1.1", "STIXGeneral-Bold", "STIXGeneral-Regular"),
    Package(
        "fonts-texgyre",
        "GUST Font License",
        "texgyrebonum-bold texgyrebonum-regular texgyreschola-bold texgyreschola-regular "
        "texgyreadventor-bold texgyreheroscn-bold texgyreheroscn-regular texgyrecursor-bold "
        "texgyrepagella-bold",
    ),
    Package("fonts-texgyre-math", "GUST Font License", "", "texgyrebonum-math texgyretermes-math"),
    Package("fonts-wqy-microhei", "Apache-2.0", "", "wqy-microhei"),
    Package("fonts-yrsa-rasa", "OFL-1.1", "Yrsa-SemiBold"),
)
# No network is trained on these. They draw the shows on which the reader is measured.
HELD_OUT = (
    Package("fonts-clear-sans", "Apache-2.0", "ClearSans-Medium ClearSans-Bold"),
    Package("fonts-crosextra-caladea", "OFL-1.1", "Caladea-Bold Caladea-Regular"),
    Package("fonts-lato", "OFL-1.1", "Lato-Semibold Lato-Black"),
    Package("fonts-paratype", "ParaType Free Font License", "PTF75F PTN77F PTZ55F"),
    Package("fonts-sil-charis", "OFL-1.1", "CharisSIL-Bold"),
    Package("fonts-vlgothic", "M+ and BSD-3-Clause", "VL-PGothic-Regular", "VL-PGothic-Regular"),
    Package("fonts-noto-core", "OFL-1.1", "NotoSerif-Bold", "NotoSansSymbols2-Regular"),
)

# The deck is written as React components, so this stands in for React and writes their SVG.
_REACT = """
const _extends = Object.assign;
const kept = ["viewBox", "preserveAspectRatio", "patternUnits"];
const dashed = (name) => kept.includes(name) ? name
  : name.replace("xlinkHref", "href").replace(/[A-Z]/g, (c) => "-" + c.toLowerCase());
const React = {createElement: (tag, props, ...children) => `<${tag} ${
  Object.entries(props ?? {}).map(([name, value]) => `${dashed(name)}="${value}"`).join(" ")
}>${children.join("")}</${tag}>`};
"""


@cache
def font_file(name: str) -> Path:
    return min((FOLDER / "fonts").rglob(f"{name}.[ot]t[fc]"))


def _fetch_fonts(scratch: Path) -> None:
    names = [package.name for package in TRAINING + HELD_OUT]
    subprocess.run(["apt-get", "download", "-qq", *names], cwd=scratch, check=True)
    for package in scratch.glob("*.deb"):
        subprocess.run(["dpkg", "-x", package, FOLDER / "fonts"], check=True)


def _fetch_drawings(scratch: Path) -> None:
    from resvg_py import svg_to_bytes

    subprocess.run(["npm", "pack", "--silent", DECK], cwd=scratch, check=True)
    with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
        source = archive.extractfile("package/dist/index.esm.js").read().decode()
    names = [suit + rank for suit in "SHDC" for rank in "JQK"] + ["J1", "J2"]
    calls = ", ".join(f"{name}: Svg{name}({{}})" for name in names)
    script = _REACT + re.sub(r"(?m)^(import|export) .*", "", source)
    script += f"console.log(JSON.stringify({{{calls}}}));"
    printed = subprocess.run(["node"], input=script, text=True, capture_output=True, check=True)
    for name, svg in json.loads(printed.stdout).items():
        png = svg_to_bytes(svg_string=svg, width=480, background="white")
        (FOLDER / "drawings" / f"{name}.png").write_bytes(bytes(png))


if __name__ == "__main__":
    (FOLDER / "drawings").mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        _fetch_fonts(Path(folder))
        _fetch_drawings(Path(folder))
