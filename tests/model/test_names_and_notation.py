import pytest

from united_xl.model.names import LONGEST_NAME, same_name, suggestion, tidy, unique_name
from united_xl.model.notation import parse_details


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("De Wit", " de\u00a0\u200bWIT "),
        ("De Wit", "DeWit"),
        ("Nguy\u00ean", "Nguye\u0302n"),
        ("Songo'o", "Songo\u2019o"),
        ("Oost-West", "Oost\u2013West"),
    ],
)
def test_spellings_of_one_name(one, other):
    assert same_name(one, other)


def test_a_near_miss_is_another_name_with_a_suggestion():
    assert not same_name("Nguyen", "Nguyên")
    assert suggestion("Nguyen", ["Visser", "Nguyên"]) == " (did you mean Nguyên?)"
    assert suggestion("Smith", ["Visser"]) == ""


def test_tidying_leaves_one_line_and_keeps_what_was_typed():
    assert tidy(" 3. FC\r\nBodø/Glimt\x07") == "3. FC Bodø/Glimt"


def test_a_numeral_is_the_first_free_one_and_fits_the_limit():
    assert unique_name("visser", ["Visser", "Visser 2"]) == "visser 3"
    longest = "x" * LONGEST_NAME
    assert unique_name(longest, [longest]) == f"{longest[:-2]} 2"


@pytest.mark.parametrize("text", ["DF/FW-I-7", "fw/df i 7", " FW / DF \u2013 I \u2013 07 "])
def test_2_1_spellings_of_one_player(text):
    assert str(parse_details(text)) == "DF/FW-I-7"


@pytest.mark.parametrize("text", ["", "DF-7", "DF-VI-7", "XX-I-7", "DF-I-7.5", "GK/FW-I-7"])
def test_2_1_what_is_not_a_player(text):
    with pytest.raises(ValueError, match="is not"):
        parse_details(text)
