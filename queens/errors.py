"""The package's own errors and warnings. Other bad input is a plain ValueError or TypeError."""


class DisagreementError(ArithmeticError):
    """Two results that must be equal differ, such as two journals' sums of the same work."""


class InternalError(ArithmeticError):
    """One of the package's checks on itself failed. That is a fault in queens; please report it."""


class JournalError(ValueError):
    """A file cannot serve as this count's journal. It has not been changed."""


class JournalInUseError(JournalError):
    """Another process holds the journal."""


class JournalWarning(UserWarning):
    """Some of a journal's records cannot be used. Their work counts as not done."""


class CardError(ConnectionError):
    """CUDA reported an error. Nothing of the work in hand is kept."""


class NoSolutionError(ValueError):
    """There is provably no solution to draw."""


class MixingError(RuntimeError):
    """The solutions were too many to list, and the Markov chain does not mix among them."""
