"""Half-typed deals, kept in a file at this desk so that a crash loses none."""

from hashlib import sha256
from pathlib import Path
from weakref import WeakKeyDictionary

from rummyclub.desk.core.places import data_folder
from rummyclub.desk.deal_entry.kept_drafts import Draft, Drafts
from rummyclub.seating.room import Sitting
from rummyclub.ui.hub import Hub
from rummyclub.ui.prefs import recall, remember

_loaded: WeakKeyDictionary[Hub, Drafts] = WeakKeyDictionary()


def load_drafts(hub: Hub) -> Drafts:
    """The file is read once, and every screen of a window then shares these."""
    if hub not in _loaded:
        _loaded[hub] = Drafts() if hub.demo else Drafts(recall(_path(hub), dict[str, Draft]))
    return _loaded[hub]


def keep_drafts(hub: Hub) -> None:
    if not hub.demo:
        remember(_path(hub), load_drafts(hub).to_keep())


def half_typed(hub: Hub, sitting: Sitting) -> bool:
    """Whether this desk holds a deal of that table that is typed, or partly so, but not saved."""
    return load_drafts(hub).of(sitting).unsaved


def _path(hub: Hub) -> Path:
    """Follows the club, which may be moved to a server while the window is open."""
    club = sha256(hub.desk.database.name.encode()).hexdigest()[:12]
    return data_folder() / f"drafts-{club}.json"
