"""An invented language, for telling what was put into words from what was left alone."""

import re
from gettext import NullTranslations


class Shouting(NullTranslations):
    """English in capitals."""

    def gettext(self, template):
        return re.sub(r"(\{\w+\})|[a-z]", lambda found: found[1] or found[0].upper(), template)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)
