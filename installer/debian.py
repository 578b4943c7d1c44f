"""Build the Debian package: `uv run installer/debian.py`.

It carries its own Python, so one package serves releases whose Pythons differ.
"""

import os
import shutil
import sys
from pathlib import Path

import bundle

# Bytecode is never written, so removing the package leaves nothing behind in /opt.
_LAUNCHER = f'#!/bin/sh\nexec /opt/rummyclub/bin/python{bundle.PYTHON} -I -B -m rummyclub "$@"\n'
_CONTROL = """\
Package: rummyclub
Version: {version}
Architecture: amd64
Section: misc
Priority: optional
Maintainer: The Rummy Club project
Installed-Size: {kilobytes}
Depends: {depends}
Description: runs a club's card room for Indian rummy
 Seating, scores, rulings and accounts for 13, 21 and 27 card rummy and
 related games, with printed settlements and reports.
"""
_GLIBC = "2.36"
# Debian 13 and Ubuntu 24.04 renamed these.
_RENAMED = ("libcups2", "libglib2.0-0")


def main() -> None:
    os.umask(0o022)
    work = bundle.fresh(bundle.WORK / "debian")
    made, root, python = bundle.release(work), work / "root", bundle.linux_python()
    app = root / "opt" / "rummyclub"
    library = app / "lib" / f"python{bundle.PYTHON}"
    packages = library / "site-packages"
    shipped = copy_python(python, app, library)
    bundle.install_packages(made, f"x86_64-manylinux_{_GLIBC.replace('.', '_')}", packages)
    bundle.precompile(library)
    documents = root / "usr" / "share" / "doc" / "rummyclub"
    bundle.collect_licences(made, python, shipped, packages, documents / "licences")
    shutil.copy(made.source / "LICENSE", documents / "copyright")
    add_to_desktop(made, root / "usr")

    control = _CONTROL.format(
        version=made.version, kilobytes=bundle.kilobytes(root), depends=", ".join(depends(app))
    )
    (bundle.fresh(root / "DEBIAN") / "control").write_text(control)
    bundle.run("chmod", "-R", "u+rwX,go+rX,go-w", root)
    package = bundle.DIST / f"rummyclub_{made.version}_amd64.deb"
    bundle.DIST.mkdir(exist_ok=True)
    bundle.run("dpkg-deb", "--root-owner-group", "-Zxz", "-z1", "--build", root, package)
    bundle.announce(package)


def copy_python(python: Path, app: Path, library: Path) -> list[Path]:
    """Returns the programs and libraries that were taken from `python`."""
    program = python / "bin" / f"python{bundle.PYTHON}"
    bundle.copy_standard_library(python / library.relative_to(app), library)
    # These two must match the system's graphics drivers, so the system's are used.
    at_hand = [f for f in python.glob("lib/*.so*") if not f.name.startswith(("libgcc", "libstdc"))]
    needed, _ = bundle.libraries([program, *library.glob("lib-dynload/*.so")], at_hand)
    bundle.copy_into(app / "bin", [program])
    bundle.copy_into(app / "lib", needed)
    bundle.run("strip", "--strip-debug", *app.glob("bin/*"), *library.glob("lib-dynload/*.so"))
    return [program, *needed]


def add_to_desktop(made: bundle.Release, usr: Path) -> None:
    launcher = bundle.fresh(usr / "bin") / "rummyclub"
    launcher.write_text(_LAUNCHER)
    launcher.chmod(0o755)
    bundle.copy_into(usr / "share" / "applications", [bundle.HERE / "rummyclub.desktop"])
    icons = bundle.fresh(usr / "share" / "icons" / "hicolor" / "scalable" / "apps")
    shutil.copy(made.source / "resources" / "icons" / "app.svg", icons / "rummyclub.svg")


def depends(app: Path) -> list[str]:
    """The Debian packages that hold the libraries which the app loads and does not carry."""
    carried = [file for file in app.rglob("*.so*") if file.suffix != ".pyc"]
    _, names = bundle.libraries(carried, carried)
    owners = set()
    for name in sorted(names):
        if not Path("/lib/x86_64-linux-gnu", name).exists():
            sys.exit(f"Install the package that holds {name}, so that it can be depended on.")
        owner = bundle.run("dpkg-query", "--search", f"*/lib/x86_64-linux-gnu/{name}")
        owners.add(owner.partition(":")[0].removesuffix("t64"))
    special = {"libc6": f"libc6 (>= {_GLIBC})"} | {old: f"{old}t64 | {old}" for old in _RENAMED}
    return [special.get(owner, owner) for owner in sorted(owners)]


if __name__ == "__main__":
    main()
