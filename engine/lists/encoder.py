"""Meaning, for vocabularies: a small pretrained sentence encoder, and the vectors that it gives a list."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest

from ...common.errors import InputError
from ...common.progress import Advance, Progress
from ..arrays.columns import Floats, Positions
from ..arrays.grouping import Joined, unit_rows
from ..arrays.storage import Arrays, Pieces
from ..index.derived import LIST_MEANINGS
from .index import ListIndex

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_MAX_TOKENS = 48
_TOKENS_AT_ONCE = 1024
_SCORES_AT_ONCE = 1 << 24


class Encoder:
    """A folder or a hub's repository with an ONNX model and its tokenizer.json. Its token vectors are averaged."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def stamp(self) -> str:
        """Tells encoders apart without fetching them."""
        files = sorted(Path(self.name).rglob("*.onnx")) if Path(self.name).is_dir() else []
        return xxh3_64_hexdigest(
            repr([(file.stat().st_size, file.stat().st_mtime) for file in files] or self.name).encode()
        )

    def _file(self, choices: Sequence[str]) -> str:
        if Path(self.name).is_dir():
            found = [Path(self.name, choice) for choice in choices if Path(self.name, choice).is_file()]
            if not found:
                raise InputError(f"the encoder's folder {self.name} has no {choices[-1]}")
            return str(found[0])
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        try:
            known = try_to_load_from_cache(self.name, choices[0])
            return known if isinstance(known, str) else hf_hub_download(self.name, choices[0])
        except Exception as error:  # The hub's client raises its own errors and those of its HTTP library.
            raise InputError(
                f"the encoder {self.name} is no folder and cannot be fetched ({str(error).strip().splitlines()[0]}):"
                " give a folder with --encoder PATH, or do without it by --encoder none"
            ) from error

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        model, vocabulary = self._file(_MODEL_FILES), self._file(["tokenizer.json"])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Callers spread their work over the cores.
        try:
            tokenizer = Tokenizer.from_file(vocabulary)
            session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Both libraries raise plain exceptions.
            raise InputError(f"the encoder {self.name} cannot be read: {error}") from error
        tokenizer.padding, tokenizer.truncation = None, Truncation(_MAX_TOKENS)
        return tokenizer.compile(), session

    def _run(self, tokens: Sequence[Sequence[int]]) -> Floats:
        """Unit vectors for texts with the same number of tokens."""
        session, ids = self._parts[1], np.array(tokens, np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return unit_rows(
            session.run(None, {given.name: inputs[given.name] for given in session.get_inputs()})[0].mean(1)
        )

    def _tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return [self._parts[0].encode(text.encode(errors="replace").decode()).ids for text in texts]

    def encode(self, texts: Sequence[str]) -> Floats:
        """One text at a time, since a quantised model scales a batch as a whole, so texts would affect each other."""
        return np.concatenate([self._run([tokens]) for tokens in self._tokens(texts)])

    def encode_list(self, texts: Sequence[str], advance: Advance) -> Floats:
        """In batches of one length, on all cores."""
        from concurrent.futures import ThreadPoolExecutor

        from ...common.parallel import cores

        tokens = self._tokens(texts)
        lengths, batches = np.array(list(map(len, tokens))), []
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            batches += np.array_split(rows, 1 + (len(rows) * length - 1) // _TOKENS_AT_ONCE)
        vectors = np.empty((len(texts), self._run(tokens[:1]).shape[1]), np.float32)
        with ThreadPoolExecutor(cores()) as pool:
            encoded = pool.map(lambda rows: self._run([tokens[at] for at in rows]), batches)
            for rows, found in zip(batches, encoded, strict=True):
                vectors[rows] = found
                advance(len(rows))
        return vectors


@lru_cache(maxsize=2)
def encoder_named(name: str) -> Encoder:
    return Encoder(name)


def meanings_of(names: ListIndex, encoder: Encoder, progress: Progress) -> Arrays:
    """Unit vectors for the `names`, and for the `entities` from all their names and their description."""
    return names.index.part(LIST_MEANINGS, lambda _: _compile(names, encoder, progress), encoder.stamp)


def _compile(names: ListIndex, encoder: Encoder, progress: Progress) -> Pieces:
    index = names.index
    described = np.flatnonzero(index.descriptions.sizes())
    definitions = map("{}: {:.400}".format, index.titles.take(described), index.descriptions.take(described))
    texts = [*names.texts.all(), *definitions]
    with progress.task(f"Encoding {index.kb.name}, once", len(texts), "texts") as advance:
        vectors = encoder.encode_list(texts, advance)
    yield "names", vectors[: len(names)]
    entities = unit_rows(np.add.reduceat(vectors[names.names_of.values], names.names_of.offsets[:-1]))
    entities[described] += vectors[len(names) :]
    yield "entities", unit_rows(entities)


def nearest(queries: Floats, vectors: Floats, limit: int) -> Joined:
    """For each query, the rows of up to `limit` vectors with the greatest dot products."""
    found: list[Positions] = []
    limit = min(limit, len(vectors))
    for batch in np.array_split(queries, 1 + len(queries) * len(vectors) // _SCORES_AT_ONCE):
        found.append(np.argpartition(batch @ vectors.T, -limit)[:, -limit:].ravel())
    return Joined(np.arange(len(queries)).repeat(limit), np.concatenate(found))
