import copy
import pickle
from gettext import NullTranslations

from rummyclub.desk.core.languages import catalogue_of
from rummyclub.errors import Refusal
from rummyclub.text.messages import from_file, joined, msg, plural, speaking, words
from rummyclub.text.words import listed


class Invented(NullTranslations):
    """A language in which the words come in another order, and zero is singular."""

    def gettext(self, template):
        known = {"{payer} pays {payee}.": "{payee} <- {payer}", "Table": "TBL"}
        return known.get(template, f"[{template}]")

    def ngettext(self, one, many, count):
        return f"[{one if count < 2 else many}]"


def test_a_message_is_english_until_it_is_put_into_words():
    paid = msg("{payer} pays {payee}.", payer="Table", payee=from_file("Table"))
    deals = plural("{count} deal", "{count} deals", 0)
    whole = joined([paid, "", listed([deals, "{a name}"])])
    with speaking(Invented()):
        assert whole == "Table pays Table. 0 deals and {a name}"
        assert words(whole) == "TBL <- Table [[0 deal] and {a name}]"
        assert words(pickle.loads(pickle.dumps(whole))) == words(copy.deepcopy(whole))
    assert (words(whole), type(words(whole))) == (whole, str)


def test_a_refusal_is_worded_when_it_is_shown():
    refusal = Refusal(msg("no entry."), "G5")
    with speaking(Invented()):
        assert (str(refusal), refusal.message) == ("[Rule G5: [no entry.]]", "Rule G5: no entry.")


def test_a_language_with_no_catalogue_reads_as_english():
    with speaking(catalogue_of("xx")):
        assert words(plural("{count} deal", "{count} deals", 2)) == "2 deals"
