import pytest

from rummyclub.text.respelling import is_respelling


@pytest.mark.parametrize(
    "name",
    [
        "BHARAT SHAH",
        "Bharath Shah",
        "Bharat K. Shah",
        "B. Shah",
        "Shah Bharat",
        "भरत शाह",
        "Dr Bharat Shah",
        "Bharat Kantilal Shah",
        "K. Bharat Shah",
        "Bharat",
    ],
)
def test_one_person_written_another_way(name):
    assert is_respelling("Mr Bharat Shah", name)
    assert is_respelling(name, "Bharat Shah")


@pytest.mark.parametrize(
    "name",
    [
        "Farida Khan",
        "Meena Shah",
        "Meena Bharat Shah",
        "Mrs Bharat Shah",
        "Bharat Joshi",
        "M. Shah",
        "B. S.",
        "Shah",
        "Dr",
        "?",
    ],
)
def test_someone_who_may_be_another(name):
    assert not is_respelling("Mr Bharat Shah", name)
