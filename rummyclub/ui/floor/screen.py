"""The Floor screen."""

from rummyclub.ui.screen import Screen


class FloorScreen(Screen):
    pass
