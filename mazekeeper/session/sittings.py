"""Which game is taken up: the one that was left, another from the library, or a new one."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from book.adventures import FIRST
from book.script import Script
from common.errors import Notice, Unusable
from engine.core.views import View
from mazekeeper.games import GAMES, spec_for, spec_named
from mazekeeper.referee.match import Match
from mazekeeper.session.setups import Setups
from mazekeeper.store.forms import SavedForm
from mazekeeper.store.journal import Journal, open_game
from mazekeeper.store.library import Kept, Library, Shelved, glance, path_of
from mazekeeper.store.logbook import Logbook
from mazekeeper.store.saving import check_playable, restore
from mazekeeper.store.setup import Choices, Options, Setup


@dataclass(frozen=True)
class Sitting:
    """One game, locked for this program until its journal is closed."""

    journal: Journal
    setup: Setup
    offer: bool = False  # it was not asked for by name, so the book says how to start a new one


@dataclass(frozen=True)
class History:
    """A game to look back on."""

    turns: Sequence[View]  # at the start, and at the end of each turn
    logbook: Logbook
    script: Script  # which has the names of its box
    shelved: Shelved | None = None


def history_of(game_id: str, language: str | None = None) -> History:
    """In its own language, unless another is asked for."""
    saved = open_game(path_of(game_id))
    spec, kept = spec_for(saved.setup, saved.path), glance(saved.path)
    restore(match := Match(spec.game), SavedForm[Any](spec.saved_form), saved)
    return History(
        match.game.history([checkpoint.state for checkpoint in match.mark()]),
        saved.logbook,
        spec.narrator(saved.setup.having(Choices(language=language))).script,
        kept.shelved if kept else None,
    )


def _is_like(
    game: Kept, wanted: Setup, options: Options, own_rules: Callable[[Setup], bool] | None, surprises: bool
) -> bool:
    """Whether going on with it would honour all that was asked for."""
    setup, spec = game.setup, spec_named(game.setup.game, game.path)
    asked_for = [
        (options.game or own_rules, setup.game == wanted.game),
        (own_rules, own_rules and setup.game == wanted.game and own_rules(setup)),
        (options.adventure and wanted.adventure, (setup.adventure or FIRST) == wanted.adventure),
        (not surprises, spec.house_rules.no_surprises.items() <= spec.house_rules.written(setup).items()),
        (options.box and not spec.box, setup.box == wanted.box),
        (options.taught, setup.taught == wanted.taught),
        (options.players, wanted.players in (setup.players, tuple(game.players))),
        (options.seed is not None, setup.seed == wanted.seed),
    ]
    return all(holds for asked, holds in asked_for if asked)


class Sittings:
    def __init__(self, setups: Setups) -> None:
        self._setups = setups

    def first(self, resume: bool | None = None) -> Sitting:
        """Unless told whether to `resume`, the game played last goes on, if it is as the options ask."""
        setups, library = self._setups, Library()
        wanted = setups.next()
        if resume is False:
            return self.new(library)
        for error in library.unreadable:
            warnings.warn(str(error), Notice, stacklevel=1)
        alike = self._alike(library, wanted, setups.options, setups.own_rules, setups.surprises)
        if resume:
            if game := next((game for game in alike if game.begun and game.winner is None), None):
                return self._resumed(game, library)
            like = " like the one that the options ask for" if len(alike) < len(library.games) else ""
            raise Unusable(f"there is no unfinished game{like} in {library.folder}.")
        sitting = self._go_on(alike, library, past_wins=bool(setups.options.game))
        last = next(iter(library.games), None)
        if last and last.begun and last.winner is None and last not in alike:
            kept = f"the unfinished {last.setup.game} game is kept: `play --open {last.path.stem}`."
            warnings.warn(f"the options ask for another game; {kept}", Notice, stacklevel=1)
        return sitting

    def chosen(self, options: Options, playing: Setup, company: Sequence[str] = ()) -> Sitting:
        """A kind of game that is named goes on where it was left.

        With none, the same kind starts afresh, with the same `company` if one was chosen.
        """
        self._setups.choose(options if options.game else Options(game=playing.game, box=playing.box))
        self._setups.choose(options)
        library = Library()
        if not options.game:
            return self.new(library, company)
        alike = self._alike(library, self._setups.next(), options)
        return self._go_on([game for game in alike if game.begun], library, past_wins=True)

    def opened(self, game_id: str) -> Sitting:
        """Any game, won or not. Raises Unusable."""
        library = Library()
        return self._taken_up(Journal.resume(path_of(game_id), library.next_sitting), library)

    def new(self, library: Library | None = None, company: Sequence[str] = ()) -> Sitting:
        library, setup = library or Library(), self._setups.next()
        setup = setup.model_copy(update={"players": tuple(company) or setup.players})
        journal = Journal.begin(library.folder, setup, library.next_sitting, self._setups.asked)
        library.clear_blanks()
        return Sitting(journal, setup)

    def _alike(
        self,
        library: Library,
        wanted: Setup,
        options: Options,
        own_rules: bool = False,
        surprises: bool = True,
    ) -> list[Kept]:
        known = [game for game in library.games if (game.begun or game.blank) and game.setup.game in GAMES]
        same_rules = self._setups.has_own_rules_of if own_rules else None
        return [game for game in known if _is_like(game, wanted, options, same_rules, surprises)]

    def _go_on(self, alike: list[Kept], library: Library, past_wins: bool) -> Sitting:
        game = next((game for game in alike if game.winner is None or not past_wins), None)
        if game and game.begun and game.winner is None:
            return self._resumed(game, library, offer=True)
        if game and game.blank and game.header.asked:
            now, then = game.setup.model_dump(), game.first_setup.model_dump()
            changed = {name: now[name] for name in Choices.model_fields if now[name] != then[name]}
            self._setups.carry_over(game.header.asked.model_copy(update=changed | {"seed": None}))
        return self.new(library)

    def _resumed(self, game: Kept, library: Library, offer: bool = False) -> Sitting:
        return self._taken_up(Journal.resume(game.path, library.next_sitting), library, offer)

    def _taken_up(self, journal: Journal, library: Library, offer: bool = False) -> Sitting:
        assert journal.saved
        try:
            spec = spec_for(journal.saved.setup, journal.path)
            check_playable(spec.game, SavedForm[Any](spec.saved_form), journal.saved)
        except Unusable:
            journal.close()
            raise
        library.clear_blanks()
        return Sitting(journal, journal.saved.setup, offer)
