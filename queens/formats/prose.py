"""Sets aside what people write around a board: comments, titles, labels and frames.

Every line keeps its number. Lines of numbers alone, which may be millions, are never visited.
"""

from __future__ import annotations

import re

from queens.formats import chess, grid
from queens.formats.source import Source, quoted

LONGEST_TITLE = 300
NUMERIC = r"""0-9 \t,;"'()\[\]{}|"""
WORDY_LINE = re.compile(rf"^[{NUMERIC}]*+[^{NUMERIC}\n].*", re.MULTILINE)
NUMBERS = re.compile(rf"(?:[{NUMERIC}]++|(?<!\d)-(?=\d))*+")

_BLOCK_COMMENT = re.compile(
    r"^[ \t]*(?:/\*.*?(?:\*/|\Z)|%\*\s.*?(?:\*%|\Z))", re.DOTALL | re.MULTILINE
)
_COMMENT = re.compile(r"""("(?:[^"\\]++|\\.)*+"|'[Qq.#]+')|(?:[#%$]|//|/\*|```).*""")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])(?:[,;\t]|$)")
_LATER_COMMENT = re.compile(r"(?<=\s)(?:[#%$]|//)")
_WHOLE_FLOAT = re.compile(r"(?<![\w.])\d++(?:\.\d*+(?:e\+\d\d?)?|e\+\d\d?)(?![\w.])", re.IGNORECASE)
_NUMPY_WORDS = re.compile(r"\b(?:np\.)?(?:array|int\d+)(?=\()|\bdtype=[\w.]+", re.IGNORECASE)
_SIZE = re.compile(r"\W*(?:n|size)\s*[=:]\s*(\d{1,18})\W*", re.IGNORECASE)
_LABEL = re.compile(r"[^:=]{1,80}[:=](.*)")
_ITEM_NUMBER = re.compile(r"^\s*+\d++\.\s(?=[^.]*+$)")
_FRAME = re.compile(r"\+-[-+]*\+|={3,}|[─-╿\s]+")
_WORD = re.compile(
    r"(?![qxo]+\b)[^\W\d_]{2,}|\d ?[x\xd7] ?\d|^\W*[a-pr-z](?:[\s,;|\"]+[a-z]\b)*\W*$",
    re.IGNORECASE,
)
_SEVERAL_NUMBERS = r"\d++[\s,;]++\d"
_LIKE_A_BOARD = re.compile(
    rf"^\W*+(?:{_SEVERAL_NUMBERS}|{chess.SQUARE.pattern})|^\s*[.q][\s.q#]*[.#]"
    rf"|(?:[\s,;]++\d++){{4}}|(?:[\s,;]++{chess.SQUARE.pattern}){{3}}"
    r"|[,;]\d++(?:[,;]|\s*$)|^\W*+(?:nan|inf|infinity|n/a|null|none)\W*+(?:\d|$)",
    re.IGNORECASE,
)


def without_comments(text: str) -> str:
    """Unusual spaces become plain ones, too."""
    if not text.isascii():
        text = re.sub(r"[^\S\n\t ]|\ufeff", " ", text)
    if not any(mark in text for mark in "#%$/`"):
        return text
    text = _BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    return WORDY_LINE.sub(lambda line: _uncommented(line[0]), text)


def _uncommented(line: str) -> str:
    """In a grid, # is a blocked square: a line made only of a grid's characters is a row."""
    if _is_row(line) or _SPREADSHEET_ERROR.search(line):
        return line
    for comment in reversed(list(_LATER_COMMENT.finditer(line, 0, 1000))):
        if _is_row(row := line[: comment.start()]) and re.search("[.Qq]|#.*#", row):
            return row
    return _COMMENT.sub(lambda match: match[1] or "", line)


def _is_row(line: str) -> bool:
    banner = (
        line.lstrip().startswith("#") and re.search(r"[-_\d]", line) and "q" not in line.lower()
    )
    return not banner and grid.ROW.fullmatch(line) is not None


def without_titles(text: str, source: Source) -> tuple[str, Source, list[str]]:
    """Also returns the source, with the size if a line states it, and the titles."""
    titles, number, position = [], 1, 0

    def bare(match: re.Match[str]) -> str:
        nonlocal source, number, position
        number, position = number + text.count("\n", position, match.start()), match.start()
        line = _WHOLE_FLOAT.sub(_as_integer, _NUMPY_WORDS.sub("", _ITEM_NUMBER.sub("", match[0])))
        if _FRAME.fullmatch(line.strip()):
            return ""
        if is_notation(line):
            return line
        if size := _SIZE.fullmatch(line):
            source = source.sized(int(size[1]), number)
            return ""
        if (label := _LABEL.fullmatch(line)) and _is_labelled_board(label[1]):
            return label[1]
        # A slip must not hide a board.
        if len(line) > LONGEST_TITLE or not _WORD.search(line) or _LIKE_A_BOARD.search(line):
            raise source.error(f"cannot read {quoted(match[0])} as part of a board", number)
        titles.append(line)
        return ""

    return WORDY_LINE.sub(bare, text), source, titles


def is_notation(line: str) -> bool:
    return any(form.fullmatch(line) for form in (NUMBERS, chess.SQUARES, chess.FEN, grid.ROW))


def _is_labelled_board(rest: str) -> bool:
    """`Solution: 2413` is a board with a label, and `Year: 1850` is a title."""
    if chess.SQUARES.fullmatch(rest) or chess.FEN.fullmatch(rest):
        return True
    digits = "".join(sorted(rest.strip()))
    return NUMBERS.fullmatch(rest) is not None and (
        re.search(_SEVERAL_NUMBERS, rest) is not None
        or (len(digits) > 3 and ("0123456789".startswith(digits) or "123456789".startswith(digits)))
    )


def _as_integer(number: re.Match[str]) -> str:
    value = float(number[0])
    return str(int(value)) if value.is_integer() else number[0]
