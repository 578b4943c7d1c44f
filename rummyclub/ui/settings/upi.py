"""The address to which members' UPI payments go."""

from dataclasses import replace

from rummyclub.desk.core.settings import Settings
from rummyclub.ui.settings.sections import Section
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import label
from rummyclub.ui.widgets.fields import code_field
from rummyclub.ui.words import tr


class UpiSection(Section):
    def __init__(self, now: Settings) -> None:
        super().__init__()
        self._address = self.add(code_field(tr("The club's UPI address"), now.upi_address))
        advice = tr(
            "Leave it blank for no codes. After saving, scan a payment form's code yourself, and "
            "check that your UPI app shows the club's account."
        )
        self.rows.addRow(label(advice, Look.MUTED, wrap=True))

    def applied(self, settings: Settings) -> Settings:
        return replace(settings, upi_address=self._address.text())


def upi_text(now: Settings) -> str:
    return now.upi_address or tr("None. With one, bills and payments show a code to scan.")
