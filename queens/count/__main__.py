"""`python -m queens.count N`, the same as `queens count N`."""

import sys

from queens.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["count", *sys.argv[1:]]))
