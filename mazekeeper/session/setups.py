"""The set-up of each new game: the settings, under the options, under what was chosen on the page."""

import secrets
from contextlib import suppress
from pathlib import Path

from book.adventures import after
from book.ways import Ways
from common.errors import Unusable
from engine.maze.rules import WITCH
from mazekeeper.games import completed, spec_named
from mazekeeper.session.chronicler import readable_chronicle
from mazekeeper.store.house_rules import kept_rules
from mazekeeper.store.settings import load_settings, settings_file
from mazekeeper.store.setup import Choices, Options, Setup


class Setups:
    def __init__(self, options: Options, rules: Path | None = None, surprises: bool = True) -> None:
        self.settings, self.options = load_settings(), options
        self._rules, self.surprises = rules, surprises
        self._on_page = self._carried = Options()
        spec_named(self.settings.game, settings_file())

    @property
    def own_rules(self) -> bool:
        return self._rules is not None

    @property
    def asked(self) -> Options:
        """All that does not come from the settings."""
        return self._carried.under(self.options).under(self._on_page)

    def choose(self, choices: Choices) -> None:
        self._on_page = self._on_page.under(choices)

    def carry_over(self, options: Options) -> None:
        """What was chosen for a game that was never played holds for the next."""
        self._carried = options

    def adventure_over(self, name: str | None) -> None:
        """One that was chosen gives way to the next, once it has been played to its end."""
        self._carried, self.options, self._on_page = (
            options.model_copy(update={"adventure": None}) if options.adventure == name else options
            for options in (self._carried, self.options, self._on_page)
        )

    def has_own_rules_of(self, saved: Setup) -> bool:
        """Whether the file of house rules that was given would make the rules of this saved game."""
        with suppress(Unusable):
            wanted = completed(saved.model_copy(update={"rules": {}}), self._rules, self.surprises)
            return saved.rules.items() <= wanted.rules.items()
        return False

    def planned(self, game: str) -> tuple[Ways, str | None]:
        """The ways to play, and the adventure: the one chosen, or the one after the last to be won."""
        asked, names = self.asked, [adventure.name for adventure in spec_named(game).adventures()]
        evenings = readable_chronicle().evenings if names else ()
        last = next(
            (each.adventure for each in reversed(evenings) if each.adventure and each.winner != WITCH), None
        )
        chosen = (
            asked.adventure if asked.adventure in names else self.options.adventure
        )  # a file may have gone
        return asked.ways or self.settings.ways, (chosen or after(last, names)) if names else None

    def next(self) -> Setup:
        fresh = {"seed": secrets.randbelow(10**9), "rules": {}}
        options = self._carried.under(self.options).model_dump(exclude_none=True)
        asked = Setup.model_validate(self.settings.model_dump() | fresh | options)
        setup = asked.model_copy(update=self._on_page.made)
        box, asked_box = (spec_named(each.game).box or each.box for each in (setup, asked))
        if box != asked_box or not setup.taught:
            setup = setup.model_copy(update={"taught": self.settings.taught_boxes.get(box, box)})
        spec = spec_named(setup.game)
        fit = set(setup.players) <= set(spec.colours) and len(setup.players) >= spec.fewest
        if setup.game != asked.game and not fit:
            setup = setup.model_copy(update={"players": ()})
        setup = setup.model_copy(update={"adventure": self.planned(setup.game)[1]})
        rules = self._rules if setup.game == asked.game else None
        return completed(setup, rules or kept_rules(setup.game), self.surprises)
