"""Upstream's files and verdicts, which live outside the repository."""

import json
import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
CORPUS = Path(os.environ.get("WALKLENS_CORPUS") or REPOSITORY.parent / "shared" / "corpus")


def corpus_path(relative):
    """Skips the calling test when there is no corpus, unless `WALKLENS_CORPUS` promised one."""
    if not CORPUS.is_dir():
        if "WALKLENS_CORPUS" in os.environ:
            pytest.fail(f"there is no corpus at {CORPUS}")
        pytest.skip("the corpus is not beside the checkout")
    return CORPUS / relative


def cases(relative):
    return [json.loads(line) for line in corpus_path(relative).read_bytes().split(b"\n") if line]
