"""The book finds its way back into step with a family that heeds nothing."""

import pytest

from tests.support.muddles import Muddle


@pytest.mark.parametrize("seed", range(12))
def test_after_any_deeds(seed, tmp_path):
    assert not Muddle(seed, tmp_path).faults()
