"""The one kind of form, which gives Enter, Tab, Esc and the focus the same meaning everywhere."""

from rummyclub.ui.widgets.form.dialog import Form

__all__ = ["Form"]
