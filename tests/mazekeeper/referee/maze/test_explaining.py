"""The histories behind a verdict."""

import json
import zipfile
from itertools import pairwise

from mazekeeper import replay
from tests.support.helpers import SAMPLES, mazekeeper

FOULS = SAMPLES / "games" / "fouls.mp4"


def test_each_foul_is_followed_by_the_histories_that_were_weighed():
    events = list(replay(FOULS, game="classic", explain=True))
    fouls = [(foul, after) for foul, after in pairwise(events) if foul["event"] == "foul"]
    assert len(fouls) >= 3
    for foul, after in fouls:
        best, *others = after["histories"]
        assert best["score"] == 0 and best["verdict"].startswith(foul["rule"])
        assert others and all(other["score"] <= 0 for other in others)
        assert foul["rule"] == "reversal" or "lawful" in [other["verdict"] for other in others]
    plain = [event for event in events if event["event"] != "explained"]
    assert plain == list(replay(FOULS, game="classic"))


def test_the_command_prints_them_and_a_report_keeps_them(tmp_path):
    lines = mazekeeper("replay", FOULS, "--game", "classic", "--explain").stdout.splitlines()
    after = next(after for line, after in pairwise(lines) if "FOUL: no-path" in line)
    assert after.split()[0] == "0.0" and "no-path" in after

    mazekeeper("report", tmp_path / "fouls.zip", "--from", FOULS, "--game", "classic")
    with zipfile.ZipFile(tmp_path / "fouls.zip") as report:
        kinds = [event["event"] for event in json.loads(report.read("report.json"))["events"]]
    assert kinds.count("explained") == kinds.count("foul") > 0
