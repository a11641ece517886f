"""Which components run after one of ours."""

import inspect
from collections.abc import Iterator

from spacy.language import Language


def components_after(component: object, maker: Language) -> list[object]:
    """In the pipeline that is running it, or if it was called directly in the one that made it.

    A sourced component is the same object in both pipelines, and spaCy tells it of neither. So only the
    call stack shows whose Docs these are.
    """
    for nlp in (*_running_pipelines(), maker):
        components = [pipe for _, pipe in nlp.pipeline]
        if component in components:
            return list(components[components.index(component) + 1 :])
    return []


def _running_pipelines() -> Iterator[Language]:
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_globals.get("__name__") == Language.__module__:
            # A worker of nlp.pipe(n_process=2) is handed only methods of its pipeline.
            owners = (getattr(value, "__self__", value) for value in frame.f_locals.values())
            yield from (owner for owner in owners if isinstance(owner, Language))
