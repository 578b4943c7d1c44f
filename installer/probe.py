"""Run by an installed copy's own Python: `probe.py CLUB_FILE BILL.pdf`.

It loads every module, serves a table's page to this computer alone, bills a member who reads
Hindi, and has the app's report process print that bill.
"""

import json
import pkgutil
import sys
from http.client import HTTPConnection
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QImage

import rummyclub
from rummyclub.desk.billing import bill_drafts, bills
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.floor import door
from rummyclub.desk.phones.links import open_links
from rummyclub.desk.reports.scope import Order
from rummyclub.ui.reports.job import Job
from rummyclub.ui.spare import Spare
from rummyclub.web.addresses import LOOPBACK
from rummyclub.web.server import Server


def serve_a_table(desk: Desk) -> None:
    link = next(link for link in desk.ask(open_links) if link.number)
    headers = {"Authorization": f"Bearer {link.token}", "Content-Type": "application/json"}
    with Server(desk, LOOPBACK, 0) as server:
        phone = HTTPConnection(LOOPBACK, server.port, timeout=60)
        phone.request("GET", "/")
        page = phone.getresponse().read()
        phone.request("POST", "/api/look", "{}", headers)
        table = json.load(phone.getresponse())["table"]
        phone.close()
    if b"<title>Rummy Club</title>" not in page or not table["players"]:
        sys.exit("The table's page was not served.")


def bill_a_member(desk: Desk) -> Order:
    """For one day's card fee."""
    member = desk.do(people.save_person, people.Person("लक्ष्मी त्रिवेदी", "9001", language="hi")).id
    desk.do(door.check_in, door.Arrival(member))
    month = desk.ask(bill_drafts.preview, desk.read(lambda view: view.day))
    desk.do(bills.issue_bills, month.run, [member])
    return Order("member-bills", person=member)


def main(club: str, bill: str) -> int:
    app = QCoreApplication([])
    for module in pkgutil.walk_packages(rummyclub.__path__, "rummyclub."):
        # Alembic runs its own scripts.
        if not module.name.startswith("rummyclub.store.migrations."):
            import_module(module.name)
    for library in ("argon2", "cv2.dnn", "openpyxl", "psycopg", "pypdfium2", "segno", "uharfbuzz"):
        import_module(library)
    if QImage(str(files("rummyclub.resources") / "icons" / "app.svg")).isNull():
        sys.exit("The icon cannot be drawn.")

    job = Job(app, Spare(app))
    job.made.connect(lambda pdf: (Path(bill).write_bytes(pdf), app.exit(0)))
    job.failed.connect(lambda error: (print(error, file=sys.stderr), app.exit(1)))
    with Desk(club, COMMAND_LINE, create=False) as desk:
        serve_a_table(desk)
        job.start(desk, bill_a_member(desk), ".pdf", "en")
        return app.exec() if job.running else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
