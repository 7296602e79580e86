"""spaCy's phrase matcher, and its entity linker trained on the KB's linked passages. Runs in the peers' environment."""

import json
import sys
import time
from pathlib import Path

import spacy
from spacy.kb import InMemoryLookupKB
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc
from spacy.training import Example

work = Path(sys.argv[1])
given = json.loads((work / "peer-kb.json").read_text())
spacy.util.fix_random_seed(0)
nlp = spacy.blank("en")
nlp.add_pipe("sentencizer")
matcher = PhraseMatcher(nlp.vocab)
matcher.add("NAME", list(nlp.tokenizer.pipe(given["aliases"])))
width = len(next(iter(given["vectors"].values())))
kb = InMemoryLookupKB(nlp.vocab, width)
kb.set_entities(list(given["vectors"]), [1] * len(given["vectors"]), list(given["vectors"].values()))
for alias, priors in given["aliases"].items():
    kb.add_alias(alias, list(priors), list(priors.values()))
linker = nlp.create_pipe("entity_linker", config={"entity_vector_length": width})
linker.set_kb(lambda vocab: kb)


def example(text: str, links: list[tuple[int, int, str]]) -> Example:
    doc = nlp(text)
    spans = (doc.char_span(start, end, "NAME", title) for start, end, title in links if title in given["vectors"])
    doc.ents = spacy.util.filter_spans(filter(None, spans))
    return Example(doc.copy(), doc)


def spotted(doc: Doc) -> Doc:
    doc.ents = spacy.util.filter_spans(matcher(doc, as_spans=True))
    return doc


examples = [one for one in (example(*passage) for passage in given["passages"]) if one.reference.ents]
linker.initialize(lambda: examples[:10], nlp=nlp)
optimizer = linker.create_optimizer()
for batch in spacy.util.minibatch(examples, 16):
    linker.update(batch, sgd=optimizer, drop=0.1)

texts = json.loads((work / "peer-texts.json").read_text())
start = time.perf_counter()
docs = linker.pipe(map(spotted, nlp.pipe(texts)))
links = [[(one.start_char, one.end_char, one.kb_id_) for one in doc.ents] for doc in docs]
(work / "peer-links.json").write_text(json.dumps({"seconds": time.perf_counter() - start, "links": links}))
