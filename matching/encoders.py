"""Sentence encoders in the ONNX format, from a folder or by their name on the Hugging Face Hub.

Only whoever runs the program names one. A pack cannot, so no uploaded text makes it open or download anything.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from matching.engine.arrays import thread_count
from packs.errors import InputError

EXTRA = ("onnxruntime", "tokenizers", "huggingface_hub")
MODELS = ("onnx/model.onnx", "model.onnx")
TOKENIZER, POOLING = "tokenizer.json", "1_Pooling/config.json"
FILES = (*MODELS, *(f"{model}_data" for model in MODELS), TOKENIZER, POOLING)
MOST_TOKENS = 128  # of a text; the rest are not read
BATCH_TOKENS = 2048
DECIMALS = 5


class OnnxEncoder:
    """A text's vector is the mean of its tokens', unless the model pools them itself or asks for the first."""

    def __init__(self, name: str, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        files = {name: folder / name for name in FILES if (folder / name).is_file()}
        model = next((files[name] for name in MODELS if name in files), None)
        if model is None or TOKENIZER not in files:
            raise InputError(f"it needs the files {TOKENIZER} and {' or '.join(MODELS)}")
        tokenizer = Tokenizer.from_file(files[TOKENIZER])
        tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = thread_count()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._first_token = POOLING in files and json.loads(files[POOLING].read_bytes()).get("pooling_mode_cls_token")
        self._width = self._pooled(np.array([self._tokenizer.encode("a").ids])).shape[1]
        self.name = name
        self.digest = hashlib.sha256(b"".join(map(_file_digest, files.values()))).hexdigest()

    def __reduce__(self) -> tuple[Callable[[str], OnnxEncoder], tuple[str]]:
        """Another process of a cluster loads it for itself."""
        return load_encoder, (self.name,)

    def _pooled(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        found = self._session.run(None, {each.name: given[each.name] for each in self._session.get_inputs()})[-1]
        if found.ndim == 3:
            found = found[:, 0] if self._first_token else found.mean(axis=1)
        return np.asarray(found / np.linalg.norm(found, axis=1, keepdims=True), np.float32)

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of length 1 for each text. A batch holds texts of one length, so that padding changes no result."""
        rows = {text: row for row, text in enumerate(sorted(set(texts)))}
        tokens = [each.ids for each in self._tokenizer.encode_batch(list(rows))]
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            if ids:
                by_length[len(ids)].append(row)
        vectors = np.zeros((len(rows), self._width), np.float32)
        for length, equals in by_length.items():
            size = BATCH_TOKENS // length
            for start in range(0, len(equals), size):
                batch = equals[start : start + size]
                vectors[batch] = self._pooled(np.array([tokens[row] for row in batch], np.int64))
        return vectors.round(DECIMALS)[[rows[text] for text in texts]]


def _file_digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def _failing_as(problem: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the three libraries' errors have no other base in common
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
        raise InputError(f"{problem}: {cause}.") from None


@cache
def load_encoder(name_or_folder: str | Path) -> OnnxEncoder:
    """What is not a folder is a name on the Hub, which is downloaded once and then read from the Hub's cache."""
    if not all(map(find_spec, EXTRA)):
        raise InputError('A sentence encoder needs the extra "encoder": pip install "arche-site[encoder]".')
    name, folder = str(name_or_folder), Path(name_or_folder).expanduser()
    if not folder.is_dir():
        from huggingface_hub import snapshot_download

        with _failing_as(f"The encoder {name!r} is not a folder, and cannot be had from the Hugging Face Hub"):
            folder = Path(snapshot_download(name, allow_patterns=list(FILES)))
    with _failing_as(f"The encoder {name!r} cannot be used"):
        return OnnxEncoder(name, folder)
