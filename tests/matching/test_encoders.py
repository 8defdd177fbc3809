import os
import pickle

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache

from matching import encoders
from matching.encoders import load_encoder
from packs.errors import InputError

MODEL = "Xenova/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def folder():
    if os.environ.get("ARCHE_TEST_DOWNLOADS"):
        load_encoder(MODEL)
    cached = try_to_load_from_cache(MODEL, "onnx/model.onnx")
    if not isinstance(cached, str):
        pytest.skip(f"{MODEL} is not in the cache, and ARCHE_TEST_DOWNLOADS is not set")
    return cached.removesuffix("model.onnx") + ".."


def test_a_real_model_knows_meanings_whatever_the_batch(folder):
    encoder = load_encoder(folder)
    texts = ["a doctor", "a physician", "rubber gloves", "a doctor", "", "a very long text " * 200]
    vectors = encoder.encode(texts)
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-3)
    assert vectors[0] @ vectors[1] > 0.7 > 0.4 > vectors[0] @ vectors[2]
    assert np.array_equal(encoder.encode(texts[::-1])[::-1], vectors)
    assert np.concatenate([encoder.encode([text]) for text in texts]) == pytest.approx(vectors, abs=2e-5)
    assert encoder.encode([]).shape == (0, 384)
    assert len(encoder.digest) == 64
    assert pickle.loads(pickle.dumps(encoder)) is encoder


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"cannot be used: it needs the files tokenizer\.json and onnx/model\.onnx"):
        load_encoder(tmp_path)


def test_broken_files_are_refused(tmp_path):
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("nothing of the kind")
    with pytest.raises(InputError, match="cannot be used"):
        load_encoder(tmp_path)


def test_a_model_that_cannot_be_had_is_named(monkeypatch):
    def offline(name, **options):
        raise OSError("No connection.\nTry again.")

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    with pytest.raises(InputError, match=r"'quill/zorba' is not a folder, and cannot be had .*: No connection\.$"):
        load_encoder("quill/zorba")


def test_the_missing_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(encoders, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"arche-site\[encoder\]"):
        load_encoder(tmp_path)
