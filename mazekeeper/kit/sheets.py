"""Sheets of paper to draw on. Lengths are millimetres, x runs right and y runs down.

The same WIDTH x HEIGHT area is used on A4 and on Letter, so a page is laid out only once.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from mazekeeper.kit.symbols import draw_symbol

Point = tuple[float, float]

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
WIDTH, HEIGHT = 190.0, 232.0
HEAD, FOOT = 17.0, 12.0  # above the area for the title, and below it for the ruler
RULER = 100
INK, FAINT, WHITE = "#33200f", "#8a8178", "#ffffff"
PLAIN, BOLD = "Vera", "VeraBd"  # embedded, so that every printer sets the same lines
LEADING = 1.35
WORDS = {
    "en": ("Print at 100%, not “fit to page”.", "This ruler must be 10 cm long.", "Mazekeeper, page {}"),
    "de": (
        "In 100 % drucken, nicht „anpassen“.",
        "Dieses Lineal muss 10 cm lang sein.",
        "Mazekeeper, Seite {}",
    ),
    "fr": ("Imprimer à 100 %, sans « ajuster ».", "Cette règle doit mesurer 10 cm.", "Mazekeeper, page {}"),
}

for _font in (PLAIN, BOLD):
    pdfmetrics.registerFont(TTFont(_font, f"{_font}.ttf"))


@dataclass(frozen=True)
class Cut:
    """Where a piece was printed: its page from 0, and its top left from the corner of the paper."""

    name: str
    page: int
    x: float
    y: float
    width: float
    height: float
    rounding: float = 0  # the radius of its corners


class Sheets:
    def __init__(self, paper: str, title: str, language: str = "en") -> None:
        self.cuts: list[Cut] = []
        self._paper, self._pages = PAPERS[paper], 0
        self._words = WORDS.get(language, WORDS["en"])
        width, height = self._paper
        self._origin = (width - WIDTH) / 2, (height - HEAD - HEIGHT - FOOT) / 2 + HEAD
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, (width * mm, height * mm), invariant=True, initialFontName=PLAIN)
        self.canvas.setTitle(title)
        self.canvas.setAuthor("Mazekeeper")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def page(self, title: str, note: str = "") -> None:
        """Begin a page, with a note of up to two lines under its title and the ruler at its foot."""
        if self._pages:
            self.canvas.showPage()
        self._pages += 1
        self.canvas.transform(mm, 0, 0, -mm, self._origin[0] * mm, (self._paper[1] - self._origin[1]) * mm)
        self.text(0, 4 - HEAD, title, 5, bold=True)
        self.paragraph(0, 5.6 - HEAD, WIDTH, note, 2.9)
        self._ruler(HEIGHT + 4)

    def _ruler(self, y: float) -> None:
        self.line([(0, y), (RULER, y)])
        for x in range(RULER + 1):
            self.line([(x, y), (x, y + (3.5 if x % 10 == 0 else 2.4 if x % 5 == 0 else 1.4))], width=0.15)
            if x % 10 == 0:
                self.text(x, y + 6.6, str(x // 10), 2.5, align=0.5)
        scale, length, folio = self._words
        self.text(RULER + 5, y + 2.6, scale, 2.6)
        self.text(RULER + 5, y + 6.6, length, 2.6)
        self.text(WIDTH, y + 6.6, folio.format(self._pages), 2.6, FAINT, align=1)

    def pdf(self) -> bytes:
        """Finish the last page. Nothing can be drawn afterwards."""
        self.canvas.save()
        return self._file.getvalue()

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        """Draw with the origin here, turned clockwise and scaled."""
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(degrees)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    @contextmanager
    def piece(
        self, name: str, x: float, y: float, width: float, height: float, rounding: float = 0
    ) -> Iterator[None]:
        """Draw something to cut out, with the origin at its top left, and note it in `cuts`."""
        self.cuts.append(
            Cut(name, self._pages - 1, self._origin[0] + x, self._origin[1] + y, width, height, rounding)
        )
        with self.at(x, y):
            yield

    def clip(self, x: float, y: float, width: float, height: float, rounding: float = 0) -> None:
        """Draw only inside this box, until the end of the `at` or `piece` that it is in."""
        path = self.canvas.beginPath()
        path.roundRect(x, y, width, height, rounding)
        self.canvas.clipPath(path, stroke=0)

    def _pen(self, fill: str | None, line: str | None, width: float, dashed: bool = False) -> dict[str, bool]:
        if fill:
            self.canvas.setFillColor(HexColor(fill))
        if line:
            self.canvas.setStrokeColor(HexColor(line))
            self.canvas.setLineWidth(width)
            self.canvas.setLineJoin(1)
            self.canvas.setDash([1.5, 1.2] if dashed else [])
        return {"fill": bool(fill), "stroke": bool(line)}

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str | None = None,
        line: str | None = None,
        rounding: float = 0,
        pen: float = 0.25,
    ) -> None:
        self.canvas.roundRect(x, y, width, height, rounding, **self._pen(fill, line, pen))

    def disc(
        self,
        x: float,
        y: float,
        radius: float,
        fill: str | None = None,
        line: str | None = None,
        pen: float = 0.25,
    ) -> None:
        self.canvas.circle(x, y, radius, **self._pen(fill, line, pen))

    def polygon(
        self, points: Sequence[Point], fill: str | None = None, line: str | None = None, pen: float = 0.25
    ) -> None:
        path = self._through(points)
        path.close()
        self.canvas.drawPath(path, **self._pen(fill, line, pen))

    def line(
        self, points: Sequence[Point], colour: str = INK, width: float = 0.25, dashed: bool = False
    ) -> None:
        """By custom a solid line is cut and a dashed one is folded."""
        with self.at(0, 0):
            self.canvas.drawPath(self._through(points), **self._pen(None, colour, width, dashed))

    def _through(self, points: Sequence[Point]) -> PDFPathObject:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        return path

    def symbol(self, name: str, x: float, y: float, size: float, degrees: float = 0) -> None:
        """A picture of pictures.svg, with its middle here."""
        with self.at(x, y, degrees):
            draw_symbol(self.canvas, name, size)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 3.2,
        colour: str = INK,
        bold: bool = False,
        align: float = 0,
    ) -> None:
        """One line on the baseline y. `align` is 0 to start at x, 0.5 to centre on it and 1 to end there."""
        font = BOLD if bold else PLAIN
        with self.at(x - align * pdfmetrics.stringWidth(words, font, size), y):
            self.canvas.scale(1, -1)
            self.canvas.setFont(font, size)
            self.canvas.setFillColor(HexColor(colour))
            self.canvas.drawString(0, 0, words)

    def paragraph(
        self,
        x: float,
        y: float,
        width: float,
        words: str,
        size: float = 3.2,
        bold: bool = False,
        align: float = 0,
    ) -> float:
        """Wrapped lines whose top is at y. Returns where they end."""
        for line in simpleSplit(words, BOLD if bold else PLAIN, size, width):
            self.text(x + align * width, y + size, line, size, bold=bold, align=align)
            y += size * LEADING
        return y

    def sections(self, y: float, sections: Sequence[Sequence[str]], size: float, **facts: object) -> float:
        """Headings with their paragraphs, in which the facts are filled in. Returns where they end."""
        for heading, text in sections:
            y = self.paragraph(0, y, WIDTH, heading, size + 0.4, bold=True)
            y = self.paragraph(0, y + 0.4, WIDTH, text.format(**facts), size) + 0.8 * size
        return y
