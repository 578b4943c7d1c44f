"""The Records screen: four pages on whether the records can be trusted."""

from rummyclub.ui.hub import Hub
from rummyclub.ui.records.backups import BackupsPage
from rummyclub.ui.records.check import CheckPage
from rummyclub.ui.records.desks import DesksPage
from rummyclub.ui.records.trail import AuditPage
from rummyclub.ui.screen import TabbedScreen
from rummyclub.ui.words import tr


class RecordsScreen(TabbedScreen):
    def __init__(self, hub: Hub) -> None:
        pages = {
            "trail": (tr("Audit trail"), AuditPage(hub)),
            "check": (tr("Check"), CheckPage(hub)),
            "backups": (tr("Backups"), BackupsPage(hub)),
            "desks": (tr("Desks"), DesksPage(hub)),
        }
        super().__init__(hub, tr("Records"), pages)
