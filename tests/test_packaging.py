import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_a_wheel_takes_every_file_that_the_app_is_made_of():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    folders = {name: ROOT / folder for name, folder in setup["package-dir"].items()}
    packages = [folders.get(name, ROOT.joinpath(*name.split("."))) for name in setup["packages"]]
    taken = {
        file
        for package in packages
        for pattern in setup["package-data"]["*"]
        for file in package.glob(pattern)
    }
    files = {file for folder in folders.values() for file in folder.rglob("*") if file.is_file()}
    assert {file for file in files - taken if file.suffix != ".pyc"} == set()
