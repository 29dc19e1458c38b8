"""`python -m queens COMMAND`, the same as `queens COMMAND`."""

from queens.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
