"""Half-typed deals, kept in a file at this desk so that a crash loses none."""

from hashlib import sha256
from pathlib import Path

from rummyclub.desk.core.places import data_folder
from rummyclub.desk.deal_entry.drafts import Draft, Drafts
from rummyclub.ui.hub import Hub
from rummyclub.ui.prefs import recall, remember


def load_drafts(hub: Hub) -> Drafts:
    return Drafts() if hub.demo else Drafts(recall(_path(hub), dict[str, Draft]))


def keep_drafts(hub: Hub, drafts: Drafts) -> None:
    if not hub.demo:
        remember(_path(hub), drafts.to_keep())


def _path(hub: Hub) -> Path:
    """Follows the club, which may be moved to a server while the window is open."""
    club = sha256(hub.desk.database.name.encode()).hexdigest()[:12]
    return data_folder() / f"drafts-{club}.json"
