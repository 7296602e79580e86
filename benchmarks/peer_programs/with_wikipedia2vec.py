"""Wikipedia2Vec's mention detection, with the likeliest entity of each mention. Runs in the peers' environment."""

import json
import sys
import time
from pathlib import Path

from wikipedia2vec.dictionary import Dictionary
from wikipedia2vec.mention_db import MentionDB
from wikipedia2vec.utils.tokenizer import get_default_tokenizer

work = Path(sys.argv[1])
mentions = MentionDB.load(str(work / "wikipedia.mentions"), Dictionary.load(str(work / "wikipedia.dict")))
tokenizer = get_default_tokenizer("en")


def link(text: str) -> list[tuple[int, int, str]]:
    found = sorted(mentions.detect_mentions(text, tokenizer.tokenize(text)), key=lambda mention: mention.prior_prob)
    return [(*span, title) for span, title in {(one.start, one.end): one.entity.title for one in found}.items()]


texts = json.loads((work / "peer-texts.json").read_text())
start = time.perf_counter()
links = list(map(link, texts))
(work / "peer-links.json").write_text(json.dumps({"seconds": time.perf_counter() - start, "links": links}))
