"""Play the puzzle in a browser. The page is one file, and needs no server or network."""

import tempfile
import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path

from queens.cli.files import open_output
from queens.cli.output import ANSWERED, as_json, remark
from queens.draw.page import SIZES, build_page


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "n",
        type=int,
        nargs="?",
        default=8,
        metavar="N",
        help=f"the size to start at, up to {SIZES[-1]}",
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write the page here, and do not open it"
    )
    parser.set_defaults(written_as=lambda _: "html")


def run(options: Namespace) -> int:
    page = build_page(options.n).encode()
    name = options.output or str(Path(tempfile.mkdtemp(prefix="queens-"), "queens.html"))
    with open_output(name) as file:
        file.write(page)
    if not options.output and not webbrowser.open(Path(name).as_uri()):
        remark("no browser was found; open this file in one")
    if options.json and name != "-":
        print(as_json({"page": name}))
    elif not options.output:
        print(name)
    return ANSWERED
