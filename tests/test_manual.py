"""The manual's examples do what it says."""

import doctest
import re
import shutil

import pytest

from tests.support.helpers import ROOT, SAMPLES

PAGES = [page for page in sorted((ROOT / "docs").glob("*.md")) if "```py" in page.read_text("utf-8")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_in_python(page, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```py\w*\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    assert all(block.startswith(">>> ") for block in blocks)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed
