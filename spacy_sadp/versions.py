"""Format versions of everything that users store. Raise one only together with a migration."""

WEIGHTS_FORMAT = 1
GRAPH_FORMAT = 1


def check_format(found: object, supported: int, what: str) -> None:
    if not isinstance(found, int) or not 1 <= found <= supported:
        raise ValueError(
            f"{what} has format {found!r}, but this version of spacy-sadp reads formats up to {supported}. "
            "Upgrade spacy-sadp."
        )
