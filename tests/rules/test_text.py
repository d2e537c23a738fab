import pytest

from rules.text import text_of

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
NAMES = ["Inès", "é", "SÃO", "O’Hara “Ace”", "−½", "Łukasz", "雷神"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_never_taken_for_anything_else(encoding):
    for name in NAMES:
        assert text_of(f"key,name\nx,{name}\n".encode(encoding)) == f"key,name\nx,{name}\n"


def test_windows_text():
    for name in NAMES[:4]:
        assert text_of(f"{name}\nSTR 2D".encode("cp1252")) == f"{name}\nSTR 2D"


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"])
def test_what_is_not_text(data, caplog):
    assert (text_of(data), caplog.text) == ("", "")
