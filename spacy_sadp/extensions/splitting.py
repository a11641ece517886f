"""`spacy_sadp.split_sentences`."""

from bisect import bisect_right
from itertools import pairwise
from typing import Any, cast

from spacy.tokens import Doc

from .located import locate
from .storage import stored_keys


def split_sentences(doc: Doc) -> list[Doc]:
    """A Doc for each sentence, with only its own part of the graphs and of token and span extensions.

    `Span.as_doc(copy_user_data=True)` would give each sentence the data of the whole Doc.
    Where a Doc's graphs disagree about a sentence's end, it is not cut there.
    """
    graphs = [graph for key in stored_keys(doc) if (graph := locate(doc, key))]
    if not graphs:
        raise ValueError('The Doc has no graph to split. Parse it first: nlp.add_pipe("sadp_parser").')
    cuts = set.intersection(*({sentence.tokens[0] for sentence in graph.sentences[1:]} for graph in graphs))
    spans = [doc[start:end] for start, end in pairwise([0, *sorted(cuts), len(doc)])]
    # Without these two, `as_doc` would read the whole Doc for each sentence.
    columns = cast(Any, doc)._get_array_attrs()
    rows = doc.to_array(columns)
    parts = [cast(Any, span).as_doc(array_head=columns, array=rows) for span in spans]
    origins = [span.start_char for span in spans]
    for entry, value in cast(dict[object, object], doc.user_data).items():
        match entry:
            case ("._.", name, int(start), None | int() as end) if start >= 0:
                number = bisect_right(origins, start) - 1
                origin = origins[number]
                if max(start, end or 0) <= spans[number].end_char:
                    shifted = "._.", name, start - origin, None if end is None else end - origin
                    parts[number].user_data[shifted] = value
    return parts
