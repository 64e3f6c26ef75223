"""The library's errors and messages, as Python has them."""

import logging
import sys

# In the order of the library's LogLevel.
LEVELS = (logging.DEBUG, logging.INFO, logging.WARNING)

logger = logging.getLogger("wilsoncg")


class Error(Exception):
    """Any failure of wilsoncg."""

    __module__ = "wilsoncg"


class InputError(Error, ValueError):
    """A bad argument or a bad file."""

    __module__ = "wilsoncg"


class ResourceError(Error):
    """No usable device, or too little memory."""

    __module__ = "wilsoncg"


class NumericalError(Error):
    """A computation did not converge."""

    __module__ = "wilsoncg"


def readable(message: bytes) -> str:
    # A file's name need not be UTF-8.
    return message.decode(errors="replace")


def error_of(kind: int, message: bytes) -> Error:
    """For the library's Error::Kind."""
    kinds: dict[int, type[Error]] = {0: InputError, 1: ResourceError, 2: NumericalError}
    return kinds.get(kind, Error)(readable(message))


def is_configured() -> bool:
    return logger.hasHandlers() or logger.level != logging.NOTSET


def least_level() -> int:
    """Until somebody sets up logging, progress shows too."""
    least = logger.getEffectiveLevel() if is_configured() else logging.INFO
    return sum(level < least for level in LEVELS)


def write(level: int, message: bytes) -> None:
    if logger.hasHandlers():
        logger.log(LEVELS[level], "%s", readable(message))
    else:
        print(f"wilsoncg: {readable(message)}", file=sys.stderr)
