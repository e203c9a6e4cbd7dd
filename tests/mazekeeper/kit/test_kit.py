"""The printed kit: what is on the paper, and what the camera makes of it."""

from collections import Counter
from contextlib import closing
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

from benchmarks.kit import any_room, named_at_the_start, whole_game
from book.pads.layout import DIGITS
from engine.core.actions import DWELLERS
from engine.maze import COLOURS, FIXED, LOOSE, rotations
from engine.maze.electronic.state import OBJECTS
from engine.maze.pictures import TREASURES
from mazekeeper.games import new_setup, spec_for
from mazekeeper.kit import classic, tiles
from mazekeeper.kit.electronic import words_in
from mazekeeper.kit.scissors import POINTS, rasterised
from mazekeeper.kit.sheets import FOOT, HEAD, HEIGHT, PAPERS, WIDTH
from mazekeeper.store.boxes import load_box
from tests.support.helpers import mazekeeper
from tools.kit_lessons import kit_box

PIXELS = 4  # to a millimetre


@pytest.fixture(scope="module", params=[("a4", "en"), ("letter", "de")], ids="-".join)
def printed(request):
    paper, language = request.param
    sheets = spec_for(new_setup("electronic", 0)).kit(paper, language)
    pdf = sheets.pdf()
    return PAPERS[paper], sheets.cuts, pdf, rasterised(pdf, PIXELS)


def texts(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def test_every_page_is_true_to_size_and_inside_a_printer_s_margins(printed):
    (width, height), _, pdf, pages = printed
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        assert [page.get_size() for page in document] == [
            pytest.approx((width * POINTS, height * POINTS))
        ] * 11
    ruler = round(((height - HEAD - HEIGHT - FOOT) / 2 + HEAD + HEIGHT + 4) * PIXELS)
    for page in pages:
        inked = page.min(2) < 200
        rows, columns = (np.flatnonzero(inked.any(axis)) / PIXELS for axis in (1, 0))
        assert min(rows[0], columns[0], height - rows[-1], width - columns[-1]) > 8
        line = np.flatnonzero(inked[ruler - 1 : ruler + 1, : round((width + 14) / 2 * PIXELS)].any(0))
        assert (line[-1] - line[0]) / PIXELS == pytest.approx(100, abs=0.5)
        assert not inked[ruler - 3 * PIXELS : ruler - PIXELS].any()  # nothing runs into the ruler


def test_no_piece_overlaps_another_or_leaves_the_page(printed):
    (width, _), cuts, _, _ = printed
    for one, other in combinations(cuts, 2):
        across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
        down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
        assert one.page != other.page or min(across, down) < 1e-6, (one, other)
    assert all(abs(cut.x + cut.width / 2 - width / 2) + cut.width / 2 <= WIDTH / 2 + 1e-6 for cut in cuts)


def test_it_holds_a_whole_game(printed):
    names = Counter(cut.name for cut in printed[1])
    wanted = Counter(f"{name} token" for name in (*OBJECTS, *DWELLERS, "dungeon", "bags", "bags", "bags"))
    wanted.update(f"{colour} {piece}" for colour in COLOURS for piece in ("pawn", "key", "scroll"))
    wanted.update(f"{dweller} chest" for dweller in DWELLERS)
    wanted.update([f"{button} sticker" for button in DIGITS.values()] * 2 + ["gem"] * 60)
    wanted.update([f"tile {n}" for n in range(37 + 16)] + [f"board {r} {c}" for r in (0, 1) for c in (0, 1)])
    assert names == wanted
    assert {design.cell: design.sides for design in tiles.GLUED} == FIXED and len(tiles.LOOSE) == 37
    assert sum(design.mark == tiles.FOOTPRINTS for design in tiles.DESIGNS) == len(OBJECTS)


def test_both_languages_have_the_same_parts():
    english, german = words_in("en"), words_in("de")
    assert english.keys() == german.keys() and english["pages"].keys() == german["pages"].keys()
    assert [len(english[part]) for part in ("making", "rules")] == [
        len(german[part]) for part in ("making", "rules")
    ]
    assert [button for button, _ in english["buttons"]] == [button for button, _ in german["buttons"]]


def test_the_command_prints_the_family_s_own_rules(tmp_path, own_home):
    own_home.mkdir()
    (own_home / "electronic.toml").write_text("slots = 7\nmission_gems = 2")
    done = mazekeeper("kit", tmp_path / "Kit.PDF", "--paper", "Letter")
    assert done.returncode == 0, done.stderr
    rules = texts((tmp_path / "Kit.PDF").read_bytes())[1]
    assert "key with 7 gems" in rules and "scroll for 2 gems" in rules and "{" not in rules


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["kit.png"], "must end in .pdf"),
        (["kit.pdf", "--paper", "leter"], 'Did you mean "letter"?'),
        (["folder.pdf"], "folder.pdf: cannot be written"),
    ],
)
def test_bad_requests_get_one_message(tmp_path, words, cause):
    (tmp_path / "folder.pdf").mkdir()
    done = mazekeeper("kit", *words, cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr and len(done.stderr.splitlines()) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["folder.pdf"]


def test_the_kit_s_taught_box_is_that_of_today_s_art():
    """If not, run `python -m tools.kit_lessons`."""
    shipped, fresh = load_box(None, "kit"), kit_box()
    assert shipped.keys() == fresh.keys() == {*OBJECTS, *DWELLERS, "dungeon", "bags"}
    assert max(abs(shipped[name] - fresh[name].astype(int)).mean() for name in fresh) < 1.5


@pytest.mark.parametrize("tokens_only", [False, True], ids=["its own board", "a classic box"])
def test_cut_out_and_filmed_its_pictures_are_known(tokens_only):
    tally = Counter()
    for seed in range(3, 9):
        tally.update(named_at_the_start(seed, any_room(seed, harsh=False), tokens_only))
    assert tally["wrong"] == 0 and tally["dwellers named"] == tally["dwellers"] == 30
    assert tally["objects named"] >= 0.99 * tally["objects"] > 90


def test_a_whole_game_is_played_on_it():
    tally = whole_game(4)
    assert tally["won"] == 1 and tally["picked-up"] and tally["hands known"]
    assert tally["named"] >= 0.99 * tally["pictures"] > 200
    assert not any(tally[fault] for fault in ("wrong", "hands wrong", "foul", "question", "refused"))


def test_the_classic_kit_has_a_card_and_a_tile_for_each_treasure():
    sheets = spec_for(new_setup("classic", 0)).kit("a4", "en")
    cards = {cut.name.removesuffix(" card") for cut in sheets.cuts if cut.name.endswith(" card")}
    assert cards == set(TREASURES) == {design.mark for design in classic.DESIGNS} - {None, *COLOURS}
    loose = Counter(min(rotations(design.sides)) for design in classic.DESIGNS if not design.cell)
    assert loose == Counter(min(rotations(sides)) for sides in LOOSE)
