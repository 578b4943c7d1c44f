"""Invented documents that between them use everything a layout can hold."""

from datetime import date, datetime, time, timedelta

from msgspec.structs import replace

from rummyclub.document import Column, Document, Layout, Part, ScoreCell, Section, load_layout

NAMES = ("Asha", "Bharat D'Souza", "हेमा जोशी", "કીર્તિ શાહ", "Farida", "Gopal", "Hema", "Dinesh")
TYPED = ("34", "P", "WR 132", "9 said 6", "MP", "58", "12", "34 +30")
LEDGER = (
    Column("Date", "date"),
    Column("Time", "time", 0.6),
    Column("Member", width=2),
    Column("For", width=3),
    Column("Visits", "number", 0.7),
    Column("Amount", "money", total=True),
)


def document(layout, **data):
    letterhead = {"club": "Sample Gymkhana", "address": "1 Invented Road, Mumbai 400 001"}
    printed = {"printed_by": "Asha", "printed_at": datetime(2025, 3, 14, 23, 5)}
    return Document(layout=layout, **(letterhead | printed | data))


def one_section(section, rows, **data):
    return document(Layout("Sample", "", (section,)), rows={section.key: rows}, **data)


def settlement_layout():
    """The real layout, for one table and so without parts."""
    layout = load_layout("table-settlement")
    sections = tuple(replace(section, each_part=False) for section in layout.sections)
    return replace(layout, sections=sections)


def settlement(players=7, deals=8):
    """Each deal's losers pay 132 each, and the win goes round the table."""
    names = [NAMES[at] if at < len(NAMES) else f"Player{at + 1}" for at in range(players)]
    rows = []
    for deal in range(deals):
        cells = [ScoreCell(TYPED[(deal + at) % len(TYPED)], -132) for at in range(players)]
        cells[deal % players] = ScoreCell("W", 132 * (players - 1))
        rows.append((deal + 1, tuple(cells), "ED" if deal % 7 == 2 else ""))
    points = [sum(row[1][at].points for row in rows) for at in range(players)]
    return document(
        settlement_layout(),
        subtitle="Table 3, Friday 14 March 2025",
        facts=(("Game", "21 cards"), ("Stake", "₹2.50 a point"), ("Kitty master", "हेमा जोशी")),
        players=names,
        footnote="Seal 3f9a 77c1 0b2e 5d48",
        rows={
            "deals": rows,
            "penalties": [(3, names[1], "Announced 6 for a count of 9", "G15", -36)],
            "totals": [(name, won, won * 250) for name, won in zip(names, points, strict=True)],
            "payments": [(names[1], names[0], 1_00_000_50), (names[-1], names[0], 118_00)],
        },
    )


def ledger_rows(count):
    first = date(2024, 4, 1)
    return [
        (
            first + timedelta(at // 14),
            time(18, at % 60),
            NAMES[at % 8],
            f"Receipt R{at:05}",
            at,
            at * 50,
        )
        for at in range(1, count + 1)
    ]


def ledger(count):
    return one_section(Section("cash", LEDGER, "Cash book"), ledger_rows(count))


def statements(*, page_per_part):
    section = Section("account", LEDGER, "Account", empty="Nothing was charged.", each_part=True)
    layout = Layout(
        "Statement", "", (section,), signatures=("Treasurer",), page_per_part=page_per_part
    )
    parts = [
        Part("Asha Mehta", (("Member", "0012"),), {"account": ledger_rows(3)}),
        Part("Farida Irani", (("Member", "0216"),)),
    ]
    return document(layout, parts=parts)


def summary():
    figures = (Column("Visits", "number"), Column("Income", "money"), Column("Unused"))
    sections = (
        Section("figures", figures, "In brief", "figures"),
        Section("days", (Column("Day", "date"), Column("Visits", "number")), "Attendance", "chart"),
        Section("income", (Column("From"), Column("Amount", "money")), "Income", "chart"),
        Section("rules", (Column("Clause"), Column("Rule")), "Rules", "prose"),
        Section(
            "sheet",
            (Column("Deal", width=0.5), Column(each_player=True)),
            "Sheet",
            "blank",
            lines=3,
        ),
        Section("cases", (Column("Case"),), "Cases", empty="No case is open."),
        Section("fines", (Column("Fine"),), "Fines"),
    )
    rows = {
        "figures": [(1_23_456, 12_34_567_50, None)],
        "days": [(date(2025, 3, day), day * 37 % 50) for day in range(1, 32)],
        "income": [("Card fees", 45_000_00), ("Guest fees", 12_000_00), ("Refunds", -3_000_00)],
        "rules": [
            (None, "Phones stay on vibrate in the card room, and calls are taken outside. " * 3),
            (
                "G2",
                "(क्षितिज) शर्मा, 4♠ Q♥ 10♦ A♣ ₹1,00,000 −5 श्रीकृष्ण द्विवेदी; "
                "કીર્તિ શ્રોફ, લક્ષ્મી <b>&amp;",
            ),
        ],
    }
    layout = Layout("Committee summary", "", sections, signatures=("Secretary",))
    return document(layout, rows=rows, players=("", "", ""), facts=(("Period", "March 2025"),))
