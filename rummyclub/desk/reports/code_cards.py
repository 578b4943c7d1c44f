"""The cards that phones scan. A link is a key, so they are no listed report and never exported."""

from collections.abc import Mapping
from datetime import datetime

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.document import Column, Document, Layout, Part, Section, SectionKind
from rummyclub.text.messages import msg

_LAYOUT = Layout(
    title=msg("Scan with your phone"),
    description=msg("A card for each table, and one for the lobby board."),
    sections=(Section("steps", (Column(), Column()), kind=SectionKind.PROSE, each_part=True),),
    page_per_part=True,
)
_STEPS = (
    msg("Join the club's Wi-Fi. Stay on it, even if the phone says that it has no internet."),
    msg("Open the phone's camera, and point it at this code."),
    msg("Tap the link that appears."),
)


@query(*ANY_STAFF)
def code_cards(view: View, links: Mapping[str, str], printed_at: datetime) -> Document:
    """`links` gives each card's name by its link."""
    wifi = view.settings.wifi_name
    facts = [(msg("Wi-Fi"), wifi)] if wifi else []
    steps = {"steps": [(None, step) for step in _STEPS]}
    parts = [Part(name, facts, steps, code=link) for link, name in links.items()]
    return Document(layout=_LAYOUT, printed_at=printed_at, club=view.settings.name, parts=parts)
