"""The menu from which whoever is at the desk chooses their own language."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rummyclub.desk.admin import staff
from rummyclub.desk.core.languages import languages
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.menu import Menu


def offer_languages(hub: Hub, under: QWidget) -> None:
    menu = Menu(hub.window)
    for code, name in languages().items():
        menu.item(name, partial(_choose, hub, code))
        menu.actions()[-1].setCheckable(True)
        menu.actions()[-1].setChecked(code == hub.language)
    menu.drop_from(under)


def _choose(hub: Hub, code: str) -> None:
    if hub.demo or not hub.desk.caller.roles:  # There is no account to keep it with.
        hub.try_language(code)
    else:
        hub.do(staff.choose_own_language, code)
