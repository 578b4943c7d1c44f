"""Run by an installed copy's own Python: `probe.py CLUB_FILE REPORT.pdf`.

It loads every module, and has the app's report process make a PDF.
"""

import pkgutil
import sys
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QImage

import rummyclub
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.reports.scope import Order
from rummyclub.ui.reports.job import Job


def main(club: str, report: str) -> int:
    app = QCoreApplication([])
    for module in pkgutil.walk_packages(rummyclub.__path__, "rummyclub."):
        # Alembic runs its own scripts.
        if not module.name.startswith("rummyclub.store.migrations."):
            import_module(module.name)
    for library in ("argon2", "openpyxl", "psycopg", "pypdfium2", "uharfbuzz"):
        import_module(library)
    if QImage(str(files("rummyclub.resources") / "icons" / "app.svg")).isNull():
        sys.exit("The icon cannot be drawn.")

    job = Job(app)
    job.made.connect(lambda pdf: (Path(report).write_bytes(pdf), app.exit(0)))
    job.failed.connect(lambda error: (print(error, file=sys.stderr), app.exit(1)))
    with Desk(club, COMMAND_LINE, create=False) as desk:
        job.start(desk, Order("day-settlement"), ".pdf")
        return app.exec() if job.running else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
