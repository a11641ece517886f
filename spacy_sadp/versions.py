"""Format versions of everything that users store. Raise one only together with a migration."""

from collections.abc import Iterator
from contextlib import contextmanager

WEIGHTS_FORMAT = 1
GRAPH_FORMAT = 1  # as JSON
RECORD_FORMAT = 2  # a graph on a Doc


class NewerFormatError(ValueError):
    """Something that a later version of the package stored."""


def check_format(found: object, supported: int, what: str) -> None:
    if not isinstance(found, int) or not 1 <= found <= supported:
        raise NewerFormatError(
            f"{what} has format {found!r}, but this version of spacy-sadp reads formats up to {supported}. "
            "Upgrade spacy-sadp."
        )


@contextmanager
def reading_weights(place: object) -> Iterator[None]:
    """Give a place and a way out to whatever JSON, msgpack, safetensors or torch raise on a damaged file."""
    try:
        yield
    except NewerFormatError as error:
        raise NewerFormatError(f"{place}: {error}") from None
    except MemoryError:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise ValueError(
            f"{place}: the model is damaged or cut off ({cause}). Copy, save or install it again."
        ) from error
