import pytest

from rules.engine.core.refusal import Unreadable
from rules.text import text_of

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
NAMES = ["Inès", "é", "SÃO", "O’Hara “Ace”", "−½", "Łukasz", "雷神"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_never_taken_for_anything_else(encoding):
    for name in NAMES:
        assert text_of(f"key,name\nx,{name}\n".encode(encoding)) == f"key,name\nx,{name}\n"


def test_windows_text():
    for name in NAMES[:4]:
        assert text_of(f"{name}\nSTR 2D".encode("cp1252")) == f"{name}\nSTR 2D"


def test_utf_16_as_hero_designer_writes_it():
    assert text_of("\ufeff<CHARACTER/>".encode("utf-16-be")) == "<CHARACTER/>"


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_is_empty_text(data, caplog):
    assert (text_of(data), caplog.text) == ("", "")


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"\x81\x8d\x8f",
        "STR".encode("utf-16")[:-1],
        "STR".encode("utf-16-le"),
    ],
    ids=["picture", "no encoding", "cut inside a character", "no byte order mark"],
)
def test_what_is_not_text_is_refused(data, caplog):
    with pytest.raises(Unreadable, match="not a text file"):
        text_of(data)
    assert not caplog.text
