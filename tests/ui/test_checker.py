import pytest
from PySide6.QtCore import Qt

from rummyclub.rules.catalogue import BUILT_IN, changed, load_rules
from rummyclub.ui.checker import CheckerScreen, HandPanel
from rummyclub.ui.checker.panel import HandQuestion

CLUB_13 = load_rules("club-13")


@pytest.fixture
def screen(qtbot):
    made = CheckerScreen(lambda: [load_rules(name) for name in BUILT_IN])
    qtbot.addWidget(made)
    made.show()
    made.prepare(CLUB_13, False, "Asha at Table 1")
    return made


def captions(panel):
    assert not panel.grab().isNull()
    return [pile.caption for pile in panel.baize.piles]


def test_a_half_typed_hand_is_never_an_error(qtbot, screen):
    hand = screen.hand
    for field, text in ((hand.joker, "10c"), (hand.cards, "s234 10H h910 JK")):
        for key in text:
            qtbot.keyClicks(field, key)
            assert hand.answer.property("role") == "info"
    assert (hand.answer.text(), hand.verdict) == ("6 cards to come.", None)
    qtbot.keyClicks(hand.cards, " 1X")
    assert "'1X' is not a card" in hand.answer.text()


def test_enter_sends_the_count_once(qtbot, screen):
    sent = []
    screen.send_count.connect(sent.append)
    screen.hand.joker.setText("9C")
    qtbot.keyClicks(screen.hand.cards, "s234 h567 7D 8D 9S KC QH JS 4C")
    assert captions(screen.hand) == ["Pure sequence", "Pure sequence", "Sequence", "Unmatched"]
    assert [face.joker for face in screen.hand.baize.piles[2].faces] == [False, False, True]
    assert "2 pure sequences of the 3 needed, rule 13.10" in screen.hand.answer.text()
    assert screen.send.text() == "Send 34 to Asha at Table 1"
    for _ in range(2):
        qtbot.keyClick(screen.hand.cards, Qt.Key.Key_Return)
    assert sent == [34]


@pytest.mark.parametrize(("best", "count"), [(True, 0), (False, 27)])
def test_the_count_sent_follows_the_tables_own_rules(screen, best, count):
    screen.prepare(changed(CLUB_13, {"hand.best_count": best}), False, "Asha")
    screen.hand.joker.setText("10C")
    screen.hand.cards.setText("s23 | s4 h567 | d789 | cjqka")
    assert screen.send.text() == f"Send {count} to Asha"
    screen.game.choose(load_rules("standard-13"))
    assert screen.send.isHidden()


def test_cards_can_be_clicked(screen):
    keys = screen.hand.picker.keys
    for key in ("9C", "AS", "10H", "|", "JK", "2D", "back"):
        keys[key].click()
    assert (screen.hand.joker.text(), screen.hand.cards.text()) == ("9C", "AS 10H | JK ")
    keys["clear"].click()
    assert screen.hand.answer.text() == "13 cards to come."


def test_a_declaration_reveals_no_better_arrangement(qtbot):
    panel = HandPanel(as_shown_only=True)
    qtbot.addWidget(panel)
    panel.set_rules(CLUB_13)
    panel.joker.setText("10C")
    with qtbot.waitSignal(panel.judged):
        panel.cards.setText("s234 h567 d789 cjqka")
    assert (panel.verdict, captions(panel)) == (None, ["As typed"])
    panel.cards.setText("s234, h567, d789 CJ, cqka")
    assert not panel.verdict.valid
    assert captions(panel) == ["Pure sequence", "Pure sequence", "Not a meld", "Pure sequence"]


def test_melds_that_are_not_free_and_the_discard_are_shown(screen):
    screen.prepare(load_rules("standard-13"), False, "")
    screen.hand.joker.setText("9C")
    screen.hand.drawn.setChecked(True)
    screen.hand.cards.setText("s234 | 5S 5H JK | h2468 d246 KC")
    assert captions(screen.hand) == ["Pure sequence", "Trio, not free", "Unmatched", "Discard"]


def test_basic_rummy_judges_a_meld_and_a_lay_off_and_sends_every_card(screen):
    screen.prepare(load_rules("basic"), False, "Asha")
    hand = screen.hand
    hand.cards.setText("sjqk")
    assert screen.send.text() == "Send 30 to Asha"
    hand.question.choose(HandQuestion.MELD)
    assert hand.answer.text() == "A valid meld."
    hand.question.choose(HandQuestion.LAY_OFF)
    hand.laid_off.setText("AS")
    assert hand.answer.text().startswith("AS cannot be laid off")


def test_rummikub_brings_up_the_referee(screen):
    screen.game.choose(load_rules("rummikub"))
    assert screen.referee.isVisible()
    assert not screen.hand.isVisible()
