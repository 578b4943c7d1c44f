"""The languages on offer: the app's own, and those in this computer's `languages` folder."""

import logging
from contextlib import suppress
from functools import cache
from gettext import NullTranslations
from importlib.resources import files
from pathlib import Path

from rummyclub.desk.core.places import data_folder
from rummyclub.errors import BadInput
from rummyclub.text.catalogues import read_catalogue
from rummyclub.text.messages import ENGLISH, msg

_log = logging.getLogger(__name__)
_SHIPPED = {"en": "English", "hi": "हिन्दी", "mr": "मराठी", "gu": "ગુજરાતી"}


def languages() -> dict[str, str]:
    """Each language's code, with its name as its own readers write it."""
    added = (path.stem for path in sorted(_club_folder().glob("*.po")))
    return _SHIPPED | {code: _name(code) for code in added if code not in _SHIPPED}


@cache
def catalogue_of(language: str) -> NullTranslations:
    """The club's own wording comes first, then the app's, then English."""
    shipped = ENGLISH
    if language in _SHIPPED and language != "en":
        path = files("rummyclub.resources") / "languages" / f"{language}.po"
        shipped = read_catalogue(Path(str(path)), trusted=True)
    own = {path.stem: path for path in _club_folder().glob("*.po")}
    if language not in own:
        return shipped
    try:
        mended = read_catalogue(own[language], trusted=False)
    except (OSError, ValueError) as error:
        # Nobody should be locked out of the app by a slip in a translation.
        _log.warning("%s was not used: %s", own[language], error)
        return shipped
    mended.add_fallback(shipped)
    return mended


def check_language(code: str, was: str | None = "") -> None:
    """One that is already stored passes, since only another desk may have its catalogue."""
    if code and code != was and code not in languages():
        raise BadInput(msg("This computer has no language called {code}.", code=repr(code)))


def last_usual_language() -> str:
    """The club's, as this computer last saw it, for what is said before the club is open."""
    try:
        return _note().read_text("utf-8")
    except (OSError, ValueError):
        return "en"


def note_usual_language(code: str) -> None:
    if code != last_usual_language():
        with suppress(OSError):
            _note().write_text(code, "utf-8")


def _note() -> Path:
    return data_folder() / "language.txt"


def _name(language: str) -> str:
    return catalogue_of(language).info().get("language-team") or language


def _club_folder() -> Path:
    return data_folder() / "languages"
