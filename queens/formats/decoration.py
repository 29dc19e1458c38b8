"""What people and programs write around a board: frames, labels, tags and titles.

A title has no syntax, so it is known by what it lacks: `is_title` refuses whatever could be a board
with a slip in it, or one in a notation that we do not read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from queens.formats.patterns import lazy_pattern
from queens.formats.source import near_miss
from queens.squares import FILES, SQUARE_NAME

LONGEST_TITLE = 300

_I = re.IGNORECASE
# Punctuation alone. A star may be a queen, unless it stands at both ends as in a banner.
LOOSE = lazy_pattern(r"""[\s\-+=_|#~:─-╿\[\](){},;"'<>]*+|\s*+\*[\s\-=~*]*\*\s*+""")
SIZE = lazy_pattern(r"""[\s"*]*+(?:n|size)\s*+[=:]\s*+(\d{1,18})(?![\w.]\d|\w)[\s,;:."*]*+""", _I)
HEADING = lazy_pattern(
    r"\W*+(?P<word>answer|solution|board|model)\s*+(?:no\.?|number)?\s*+(?P<colon>:?)\s*+"
    r"(?P<number>\d{1,18})(?P<more>\s*+(?:of|/)\s*+\d++|\s*+\([^()]*+\))?[^\w\[\]().]*+\.?\s*+",
    _I,
)
# What solvers and our own commands say between answers, and the names of a grid's columns.
REMARK = lazy_pattern(
    r"\s*+(?:(?:\|\s)?\?-\s.*|(?:true|false|yes|no)\s*+[.;?]?|\(\d++ ms\) (?:yes|no)"
    r"|a figure of type \([\d, ]++\)|(?:\[,\d++\]\s*+)++"
    r"""|[\s,;|│"]*+a(?:[\s,;|│"]++[b-z]\b)*+[\s,;|│"]*+)\s*+""",
    _I,
)

ITEM_NUMBER = lazy_pattern(r"\s*+(\(?\d++\)|\[\d++,?\])\s++(?=\S)")  # in a numbered list, or R's

_LABELS = (
    ITEM_NUMBER,
    lazy_pattern(r"\s*+([-*•])\s++(?=[\w\[(])"),
    lazy_pattern(r"([^:=]{1,80}?)(?:[:=]>?|->)(?<!::)"),
    lazy_pattern(r"([^\[]{1,80})(?:[:=]>?|->)"),
    lazy_pattern(r"\s*+((?:[^\W\d]{2,20}+[ \t]++(?:\d++[.)]?[ \t]++)?){1,6}+)(?![^\WQqXx]|$)"),
)
_TAG = lazy_pattern(r"\s(?:(<[-=]++|-++>|--\s|[←→✓✔✗✘✅❌]|\((?=\D))|(?![qxo]++\b)[^\W\d_]{2})", _I)
_NOT_QUEENS = lazy_pattern(r"\b(?:block|ban(?:s|ned|\b)|forbid|exclu|avoid|hole|diag|obstacle)", _I)
_ANSWER_LABEL = lazy_pattern(r"\b(?:answer|solution)\b|^\W*(?:(?:board|model)\W*)?\d+\W*$", _I)
_STATISTIC = lazy_pattern(
    r"\b(?!queens|columns|positions|fitness)\w\w+s\b|time|total|count|year|seed|elapsed|run"
    r"|\b(?:id|[mnuµ]s|sec|[kmg]i?b)\b|no\.|number",
    _I,
)
_PACKED = lazy_pattern(r"(?<!\w)(?<!\d\.)(?:[0-9]{4,}+|[a-h]{4,8}+)(?!\w|\.\d)")

_QUANTITY = lazy_pattern(
    r"(?P<whole>\b\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]++Z?)?|\b\d\d?([/.])\d\d?\2\d{4}\b"
    r"|\b(\d++) ?[x\xd7] ?\3\b)"
    r"|\b\d++(?::\d\d)++|(?<!\d\.)\b\d++(?:\.\d++){1,3}+(?!\.\d)"
    r"|(?<![\d,])\d{1,3}(?:,\d{3})++(?![\d,])"
    r"|\b(?:19|20)\d\d\b(?![,;]\d)|\b[a-z] ?= ?\d++\b(?![\s,]++\d)|(?<= )\d++/\d++\b(?!/)",
    _I,
)
_VALUE = lazy_pattern(
    r"\b(?:\d++|zero|one|two|three|four|five|six|seven|eight|nine|ten|true|false)\b", _I
)
_WORD = lazy_pattern(
    r"(?<![^\W\d_])(?!(?:[qxo]++|nan|inf|infinity|null|none|div|ref|value)(?![^\W\d_]))"
    r"(?:[^\W\d_]{3,}|(?<!\d)[^\W\d_]{2}(?!\d)|[^\W\0-\u2e7f])",
    _I,
)
_PIECE_OF_A_BOARD = lazy_pattern(
    r"[\[({]\s*+-?\d++(?:\s*+[,;]\s*+|\s++)-?\d"  # a list
    r"|\d[\s,;|]++\d++[\s,;|]++\d++\b|[,;]\d++(?:[,;]|\s*+$)"  # a row of numbers, or of a sheet
    rf"|\b{SQUARE_NAME.pattern}[\s,;\"']++{SQUARE_NAME.pattern}"
    r"|\b(?:[a-z]\d\d?){4,}+\b|\d(?:\.\d++){4}"  # squares run together, or dotted columns
    r"|(?:[\dq]/[\dq]++/)|\.q|q\.\.|(?:(?<!\w)[.qx][\s,|]++){3}"  # a FEN, or a grid
    r"|\b(?:row|col|column)\W{0,3}\d++\D++\d|^\W*+(?:queen|[a-z])[\W_]{0,2}\d++\W*?[:=]\s*+\d",
    _I,
)


def is_title(text: str) -> bool:
    """Whether the text is words, and could not be a board."""
    if len(text) > LONGEST_TITLE:
        return False
    rest = _QUANTITY.sub(lambda quantity: " quantity " if quantity["whole"] else " ~ ", text)
    values, words = len(_VALUE.findall(rest)), len(_WORD.findall(_VALUE.sub("", rest)))
    return not (
        words == 0
        or values > words + (values == 1)
        or _PIECE_OF_A_BOARD.search(rest)
        or SQUARE_NAME.match(rest.strip())
        or _could_be_cells(rest)
        or _holds_packed_board(rest)
    )


def _could_be_cells(text: str) -> bool:
    """Whether it could be a grid's row in marks of its own, such as EEQE or `no yes no no`."""
    words = re.findall(r"[^\s,;|\"'\[\]]+", text.lower())
    cells = words[0] if len(words) == 1 else words
    has_queen = len(words) == 1 and re.fullmatch(r"\W*[a-z]*q(?!u)[a-z]*\W*", words[0])
    return bool(has_queen) or (len(cells) >= 4 and len(set(cells)) <= 2)


def _holds_packed_board(text: str) -> bool:
    """Whether a word has a character for each row, as in `Found 1234` or `bdac is valid`."""
    is_statistic, last = _STATISTIC.search(text), text.split()[-1].strip(".")
    for word in _PACKED.findall(text):
        is_permutation = len(set(word)) == len(word)
        if not word.isdecimal():
            if set(word) <= set(FILES[: len(word)]) and (is_permutation or word == last):
                return True
        elif fits_a_board(word):
            if is_statistic:  # one count in a thousand is so long a permutation
                is_board = is_permutation and len(word) > 6
            else:
                is_board = is_permutation or word == last or len(word) > 5
            if is_board:
                return True
    return False


def labellings(text: str) -> Iterator[tuple[str, str]]:
    """The ways to part a line into a label and the rest."""
    for pattern in _LABELS:
        if (match := pattern.match(text)) and _is_label(match[1]):
            yield match[1].strip(), text[match.end() :]


def _is_label(text: str) -> bool:
    is_name = re.fullmatch(r"""[\s(\[#"]*+[-*•]?\w*+(?:\[\d*+\])?[\s.,)\]"]*+""", text)
    is_closed = all(text.count(pair[0]) <= text.count(pair[1]) for pair in ("()", "[]", "{}"))
    return is_closed and bool(is_name or is_title(text))


def without_tag(text: str) -> tuple[str, bool] | None:
    """The line less a remark at its end, and whether an arrow or a bracket sets that off."""
    if len(text) <= 2 * LONGEST_TITLE:
        for tag in _TAG.finditer(text):
            if tag[1] or not _VALUE.match(text, tag.start() + 1):
                remark = text[tag.start() :]
                is_tag = is_title(remark) or (tag[1] and not re.search(r"\w", remark))
                return (text[: tag.start()], bool(tag[1])) if is_tag else None
    return None


def names_no_queens(label: str) -> bool:
    """Whether a label says that its squares are something else, such as `Blocked:`."""
    return bool(_NOT_QUEENS.search(label) or near_miss(label.lower(), ("blocks", "blocked")))


def labels_packed_board(label: str, digits: str) -> bool:
    """`Solution: 1234` is a board with a label, and `Nodes: 1234` is a title."""
    if _ANSWER_LABEL.search(label) and not _STATISTIC.search(label):
        return len(digits) > 2 or bool(re.search(r"\d", label))
    is_statistic = _STATISTIC.search(label) and not re.search(r"\w \d+$", label)
    return len(digits) > 3 and fits_a_board(digits) and not is_statistic


def fits_a_board(digits: str) -> bool:
    """Whether each digit could be a column of a board with as many rows."""
    return int(max(digits)) < len(digits) + ("0" not in digits)
