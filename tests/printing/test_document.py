import pickle

import msgspec
import pytest

from rummyclub.document import Column, Layout, Part, Section, layout_names, load_layout
from rummyclub.errors import BadInput
from tests.printing import samples


@pytest.mark.parametrize("name", layout_names())
def test_every_layout_loads_and_describes_itself(name):
    assert load_layout(name).description.endswith(".")


def test_an_unknown_report_lists_the_known():
    with pytest.raises(BadInput, match="table-settlement"):
        load_layout("../pyproject")


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ({"columns": [{"totl": True}]}, "totl"),
        ({"columns": [{"kind": "rupees"}]}, "rupees"),
        ({"columns": [{"total": True}]}, "cannot be totalled"),
        ({"columns": [{}], "kind": "chart"}, "two columns"),
        ({"columns": [{}], "kind": "blank"}, "number of lines"),
    ],
)
def test_a_mistake_in_a_layout_is_caught(section, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        msgspec.convert({"key": "a", **section}, Section)


def test_a_document_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(samples.settlement())) == samples.settlement()


def test_rows_that_do_not_fit_the_layout_are_not_printed_as_nothing():
    layout = samples.settlement_layout()
    with pytest.raises(ValueError, match="no section 'payment'"):
        samples.document(layout, rows={"payment": []})
    with pytest.raises(ValueError, match="3 columns"):
        list(samples.document(layout, rows={"payments": [("Asha", 100)]}).contents())


def test_a_column_is_spread_and_totalled_for_each_player():
    deals = next(samples.settlement(players=2, deals=3).contents())
    assert [column.heading for column in deals.columns] == ["Deal", *samples.NAMES[:2], "Note"]
    assert deals.totals() == ("Total", 132, -132, None)


def test_parts_repeat_in_their_place_among_the_other_sections():
    sections = [Section(key, (Column(),), empty="None.", each_part=key in "bc") for key in "abcd"]
    document = samples.document(Layout("", "", tuple(sections)), parts=[Part("1"), Part("2")])
    order = [it.heading if isinstance(it, Part) else it.section.key for it in document.contents()]
    assert "".join(order) == "a1bc2bcd"
