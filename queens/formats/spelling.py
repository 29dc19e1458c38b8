"""Rewrites the lists of programming languages as plain brackets and integers."""

from __future__ import annotations

import re

from queens.formats.patterns import lazy_pattern

_I = re.IGNORECASE
_ITEM_NUMBER = lazy_pattern(r"^\s*+\d++\.\s(?=[^.]*+$)")
_WRAPPER = lazy_pattern(
    r"\b(?:np\.)?(?:array|tensor|list|vector|c)(?=\()|\bdtype=[\w.'<]++|\bnp\.(?=true|false)"
    r"|(?<=true)_|(?<=false)_|;\s*+int\s*+\([^()]*+\)",  # the last is an Essence matrix's index
    _I,
)
_SCALAR = lazy_pattern(r"\b(?:np\.)?(?:u?int|float)\d++\(([-\d.]++)\)", _I)
_FLOAT = lazy_pattern(r"(?<![\w.])\d++(?:\.\d*+(?:e\+\d\d?)?|e\+\d\d?)(?![\w.])", _I)
_END_OF_ANSWER = lazy_pattern(r"(?<=[\])])\s*+(?:\.|\?\s*+[;a]?)\s*+$")  # Prolog's
_KEYED = lazy_pattern(r"(\d{1,18}+)\s*+(?:[-/:]|-?->|=>)\s*+(\d{1,18}+)(?!\d)")
_KEYED_LIST = lazy_pattern(rf"[\[{{]\s*+(?:{_KEYED.pattern}\s*+,?\s*+)++[\]}}]")
_ARRAY = lazy_pattern(
    r"\barray[12]d\s*+\((?:\s*+[\w.]++\s*+,)??\s*+(?P<first>\d{1,9})\.\.(?P<last>\d{1,9})\s*+,"
    r"\s*+\[(?P<items>[\w\s,-]*+)\]\s*+\)",
    _I,
)


def as_plain_list(text: str) -> str:
    """A line such as `array([1., 3., 0., 2.])` or `[1-2, 2-4].` without its language's marks."""
    if re.search(r"\d[.eE]", text):
        text = _FLOAT.sub(_as_integer, _ITEM_NUMBER.sub("", text))
    if not any(bracket in text for bracket in "[](){}"):
        return text
    if re.search("[A-Za-z]", text):
        text = _WRAPPER.sub("", _SCALAR.sub(r"\1", text))
    if text.rstrip(" \t;a").endswith((".", "?")):
        text = _END_OF_ANSWER.sub("", text)
    return as_plain_array(_KEYED_LIST.sub(_unkeyed, text))


def as_plain_array(text: str) -> str:
    """MiniZinc's `[| 1, 2 | 3, 4 |]` and `array2d(...)`, in nested brackets with bars between."""
    text = _ARRAY.sub(_as_rows, text) if ".." in text else text
    return text.replace("[|", "[[").replace("|]", "]]")


def _unkeyed(items: re.Match[str]) -> str:
    """`{0: 1, 1: 3, ...}` as its values if it has every row in order, and otherwise as pairs."""
    keys, values = zip(*_KEYED.findall(items[0]), strict=True)
    is_whole = keys[0] in ("0", "1") and max(map(int, values)) <= len(keys)
    if is_whole and [*map(int, keys)] == [*range(int(keys[0]), int(keys[0]) + len(keys))]:
        return f"[{','.join(values)}]"
    return _KEYED.sub(r"(\1,\2)", items[0])


def _as_rows(array: re.Match[str]) -> str:
    width, items = int(array["last"]) - int(array["first"]) + 1, array["items"].split(",")
    if array[0][5] == "1":
        return f"[{array['items']}]" if len(items) == width else array[0]
    rows = (",".join(items[at : at + width]) for at in range(0, len(items), max(width, 1)))
    return f"[[{'|'.join(rows)}]]"


def _as_integer(number: re.Match[str]) -> str:
    value = float(number[0])
    return str(int(value)) if value.is_integer() else number[0]
