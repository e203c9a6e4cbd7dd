"""One self-contained page about a game. It has no script, and loads nothing."""

import base64
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from importlib.resources import files
from xml.etree.ElementTree import Element, SubElement, tostring

from mazekeeper.api.recap import Recap, Turn
from mazekeeper.art.diagram import diagram, small_png
from mazekeeper.store.library import glance

WORDS = tomllib.loads((files(__package__) / "story.toml").read_text("utf-8"))
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
STYLE = """
body { max-width: 52rem; margin: auto; padding: 1rem; font: 1.1rem/1.45 Georgia, serif;
  overflow-wrap: anywhere; color: #33200f; background: #fbf3df }
h1, h2, h3 { color: #7a2e1d; margin-bottom: 0.3em }
.figures { overflow-x: auto; overflow-wrap: normal }
table { border-collapse: collapse }
th, td { padding: 0.3em 0.7em; border-bottom: 1px solid #c9ae7c; text-align: right }
th:first-child { text-align: left }
section { display: flex; flex-wrap: wrap; gap: 0 1.5rem; padding: 1rem 0; border-top: 1px solid #c9ae7c }
section img { width: 18rem; max-width: 100%; align-self: start; border-radius: 0.6rem }
section div { flex: 1 1 16rem }
section h3, section p { margin: 0.3em 0 }
"""


def _add(parent: Element, tag: str, text: object = "", **attributes: str) -> Element:
    """Text always goes in as text."""
    child = SubElement(parent, tag, attributes)
    child.text = str(text)
    return child


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class _Story:
    def __init__(self, recap: Recap) -> None:
        self.recap, self.setup, self.kept = recap, recap.saved.setup, glance(recap.saved.path)
        self.language = self.setup.language if self.setup.language in WORDS else "en"
        self.words, self.script = WORDS[self.language], recap.spec.narrator(self.setup).script

    def name(self, colour: str) -> str:
        return self.setup.names.get(colour) or _capital(format(self.script.colour(colour)))

    def outcome(self) -> str:
        winner = self.recap.view.winner
        key = "unfinished" if winner is None else f"won-{winner or 'unknown'}"
        return str(self.words.get(key) or self.words["won"].format(player=self.name(winner or "")))

    def _by_player(self, kind: str) -> Counter[str]:
        events = (entry.event for entry in self.recap.saved.logbook.entries)
        return Counter(str(event.get("player")) for event in events if event.get("event") == kind)

    def figures(self) -> Iterator[tuple[str, Mapping[str, int]]]:
        recap = self.recap
        yield from recap.spec.scores(recap.state).items()
        walks = defaultdict(list)
        for turn in recap.turns:
            walks[turn.move.player].append(len(turn.walk[1:]))
        if walks:
            for what, figure in ("turns", len), ("walked", sum), ("longest", max):
                yield what, {player: figure(steps) for player, steps in walks.items()}
        yield "hints", self._by_player("hint")

    def table(self, parent: Element) -> None:
        walkers = (turn.move.player for turn in self.recap.turns)
        if not (players := [*dict.fromkeys([*(self.kept.players if self.kept else ()), *walkers])]):
            return
        _add(parent, "h2", self.words["figures"])
        table, figures = (
            _add(_add(parent, "div", **{"class": "figures", "tabindex": "0"}), "table"),
            dict(self.figures()),
        )
        head = _add(table, "tr")
        for what in ("player", *figures):
            _add(head, "th", self.words["columns"].get(what, what), scope="col")
        for player in players:
            _add(row := _add(table, "tr"), "th", self.name(player), scope="row")
            for counts in figures.values():
                _add(row, "td", counts.get(player, 0))

    def move(self, turn: Turn) -> str:
        words, count = self.words, len(turn.walk[1:])
        steps = words["one-step" if count == 1 else "many-steps"].format(count=count)
        facts = {"player": self.name(turn.move.player), "edge": words["edges"][turn.move.arrow.side]}
        return str(words["walked" if count else "stayed"].format(**facts, steps=steps))

    def chapters(self, parent: Element) -> None:
        said, turns = defaultdict(list), dict(enumerate(self.recap.turns, 1))
        for number, _, event in self.recap.saved.logbook.entries:
            if event.get("event") == "say":
                said[number].append((str(event.get("speaker")), str(event.get("text"))))
        _add(parent, "h2", self.words["story"])
        for number in sorted({*said, *turns}):
            section, speaking = _add(parent, "section"), None
            if turn := turns.get(number):
                png = small_png(diagram(turn.after, (), turn.move.arrow, turn.walk, turn.move.player))
                _add(section, "img", src=f"data:image/png;base64,{base64.b64encode(png).decode()}", alt="")
            text = _add(section, "div")
            if turn or len(said) > 1:
                _add(text, "h3", self.words["turn"].format(number=number))
            if turn:
                _add(_add(text, "p"), "i", self.move(turn))
            for speaker, line in said[number]:
                name = self.script.names.get(speaker, speaker)
                _add(_add(text, "p"), "b", "" if speaker == speaking else f"{_capital(name)}: ").tail = line
                speaking = speaker


def story_page(recap: Recap) -> str:
    story = _Story(recap)
    title = story.words["games"].get(story.setup.game, story.setup.game)
    page = Element("html", lang=story.language)
    head, body = _add(page, "head"), _add(_add(page, "body"), "main")
    _add(head, "meta", charset="utf-8")
    _add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "meta", content=POLICY, **{"http-equiv": "Content-Security-Policy"})
    _add(head, "title", title)
    _add(head, "style", STYLE)
    _add(body, "h1", title)
    _add(body, "p", ((story.kept and story.kept.began) or "")[:10])
    _add(_add(body, "p"), "b", story.outcome())
    story.table(body)
    story.chapters(body)
    return f"<!doctype html>\n{tostring(page, 'unicode', method='html')}\n"
