"""Disputing a deal that is already on the sheet."""

from rummyclub.desk.deal_entry.score_pad import ScorePad
from rummyclub.desk.deal_entry.sheet_words import line_in_words
from rummyclub.desk.phones import amendments
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.fields import needed, text_field
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


def why_not_disputed(pad: ScorePad, position: int | None) -> str:
    """Empty if the line may be disputed."""
    if position is None:
        return tr("Choose a line of the sheet first.")
    if pad.sheet is pad.sitting_sheets.sheet and amendments.may_be_disputed(pad.sheet, position):
        return ""
    return tr("Only a deal that stands in the latest game can be disputed here.")


def open_disputing(hub: Hub, pad: ScorePad, position: int) -> None:
    if not hub.allows(amendments.dispute):
        return
    sitting, line = pad.sitting.id, pad.sheet.lines[position].id
    intro = tr(
        "{deal}. It is held out of the totals until the committee decides (G30).",
        deal=line_in_words(pad.sheet, position, pad.names),
    )
    form = Form(hub, tr("Dispute a deal"), tr("Dispute it"), intro)
    remark = form.add(tr("What is disputed"), needed(text_field(tr("What is disputed"))))
    form.start(lambda request: request.do(amendments.dispute, sitting, line, remark.text()))
