"""What happens in a game goes into the journal first, then to the listeners, and only then is it spoken."""

import logging
import secrets
from collections.abc import Callable, Sequence
from typing import Any

from book.magic_book import MagicBook
from engine.core.events import Event, Stamped
from mazekeeper.referee.match import Match
from mazekeeper.referee.referee import Referee
from mazekeeper.session.inputs import Input, described
from mazekeeper.store.saving import Saver

log = logging.getLogger(__name__)


class Publisher:
    def __init__(
        self, match: Match[Any], referee: Referee[Any, Any], book: MagicBook, saver: Saver[Any]
    ) -> None:
        self.listeners: list[Callable[[Stamped], None]] = []
        self._viewed, self.view = match.state, match.game.view(match.state)
        self._match, self._referee, self._book, self._saver = match, referee, book, saver
        self._sitting, self._changes = secrets.token_hex(4), 0

    @property
    def version(self) -> str:
        return f"{self._sitting}-{self._changes}"

    def publish(self, t: float, news: Sequence[Event], cause: Input | None, answering: bool) -> None:
        """If the news is `answering` a press, it cuts off what the book is saying."""
        match = self._match
        if news or self._saver.behind(self._referee.notes):
            view = match.game.view(match.state)
            # What is neither told nor shown, such as a pawn's catching up, makes no tap stale.
            self._changes += match.state is not self._viewed and bool(news or view != self.view)
            self._viewed, self.view = match.state, view
            self.emit(t, self._book.tell(news, self.view, answering), cause)
        if said := self._book.tick(t):
            self.emit(t, [said], None)

    def emit(self, t: float, told: Sequence[Event], cause: Input | None) -> None:
        t = round(t, 3)
        stamped = [Stamped(t, event) for event in told]
        self._saver.save(t, described(cause), stamped, self._referee.notes)
        for news in stamped:
            log.debug("%.1f %r", t, news.event)
            for listener in self.listeners:
                listener(news)
