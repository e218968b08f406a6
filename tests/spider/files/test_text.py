import pytest

from spider import BadInput
from spider.files import MAX_BYTES, decode, read_text


def test_a_file_over_ten_megabytes_is_refused_without_being_read(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(1000 * MAX_BYTES)
    with pytest.raises(BadInput, match="over 10 MB"):
        read_text(str(tmp_path / "huge"))


def test_a_file_at_the_limit_is_read():
    assert len(decode(b" " * MAX_BYTES)) == MAX_BYTES


def test_a_missing_file_and_a_folder(tmp_path):
    for path in (tmp_path / "missing", tmp_path):
        with pytest.raises(BadInput, match="cannot be read"):
            read_text(str(path))


def test_what_is_not_text():
    with pytest.raises(BadInput, match="not a text file"):
        decode(b"PK\x03\x04\x14\x00\x06\x08[Content_Types].xml")


def test_half_a_character_is_not_dropped():
    assert decode("3-7x12".encode("utf-16")[:-1]) == "3-7x1\N{REPLACEMENT CHARACTER}"


def test_every_carriage_return_of_a_long_series_ends_a_line():
    assert decode(b"\r" * 500_000) == "\n" * 500_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["D", "3–7×2", "3–7 4–5\n", "“3-7” D\xa0D", "# Noël\nD\n" * 200], ids=len
)
def test_however_short_the_file_its_characters_are_kept(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["K♠ Q♥", "3→7 " * 100, "D U " * 100_000 + "3–7"], ids=len)
def test_utf_8_is_never_taken_for_a_code_page(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Пасьянс", "cp1251"), ("スパイダー", "cp932"), ("zażółć ź Ź", "cp1250")],
)
def test_a_title_in_another_code_page_costs_no_move(title, encoding):
    assert decode(f"# {title}\nD 3-7x2\n".encode(encoding)).endswith("\nD 3-7x2\n")
