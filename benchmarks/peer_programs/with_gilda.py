"""with_gilda.py LIST DOCUMENTS OUTPUT: annotate each document with a grounder of the list's terms, as its docs show."""

import csv
import gzip
import json
import sys

from gilda import Grounder, Term
from gilda.ner import annotate
from gilda.process import normalize

terms = []
with gzip.open(sys.argv[1], "rt", encoding="utf-8", newline="") as file:
    for row in csv.DictReader(file):
        for name in filter(None, [row["name"], *row["aliases"].split("|")]):
            status = "name" if name == row["name"] else "synonym"
            terms.append(Term(normalize(name), name, "list", row["id"], row["name"], status, "list"))
grounder = Grounder(terms)
# Its context models are for the ids of its own resources, and would be downloaded.
grounder.gilda_disambiguators, grounder.adeft_disambiguators = {}, {}
with open(sys.argv[2], encoding="utf-8") as file, open(sys.argv[3], "w", encoding="utf-8") as output:
    for line in file:
        found = annotate(json.loads(line)["text"], grounder=grounder)
        mentions = [{"start": one.start, "end": one.end, "id": one.matches[0].term.id} for one in found]
        print(json.dumps({"mentions": mentions}), file=output)
