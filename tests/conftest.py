import os

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command sets it, before numpy loads
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees or touches the real settings and saved games."""
    monkeypatch.setenv("MAZEKEEPER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """With MAZEKEEPER_NO_SKIPS set, as in CI, a test that would skip fails."""
    report = yield
    if report.skipped and os.environ.get("MAZEKEEPER_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipping is not allowed: {report.longrepr}"
    return report
