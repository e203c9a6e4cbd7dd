"""The Electronic game's rules and chance, at hand while an action is worked out."""

from engine.core.chance import Chance
from engine.maze.electronic.events import KeyFull, PassGems, Reward
from engine.maze.electronic.state import ElectronicRules, ElectronicState
from engine.maze.game import MazeState, MazeTransition

State = MazeState[ElectronicState]


class Outcome(MazeTransition[ElectronicState]):
    def __init__(self, state: State, rules: ElectronicRules, chance: Chance) -> None:
        super().__init__(state)
        self.rules, self.chance = rules, chance

    def draw(self, purpose: str) -> str:
        """The name of the next draw for this purpose."""
        count = self.progress.counts.get(purpose, 0) + 1
        self.write(counts={**self.progress.counts, purpose: count})
        return f"{purpose} {count}"

    def pay(self, player: str | None, gems: int) -> None:
        """Among those who play together, what a key cannot hold goes to the emptiest one."""
        was_full, held = self.key_is_full(player), self.progress.gems.get(player or "", 0)
        self.set(progress=self.progress.paid(player, gems, self.rules.slots))
        if self.key_is_full(player) and not was_full:
            self.tell(KeyFull(player))
        if self.rules.together and self.board and player and (over := held + gems - self.rules.slots) > 0:
            friend = min(self.board.players, key=lambda colour: self.progress.gems.get(colour, 0))
            if not self.key_is_full(friend):
                self.tell(PassGems("wizard", "pass-on", over, friend, other=player))
                self.pay(friend, over)

    def reward(self, reward: Reward) -> None:
        self.tell(reward)
        self.pay(reward.player, reward.gems)
        self.write(quiet=0)

    def key_is_full(self, player: str | None) -> bool:
        return player is not None and self.progress.gems.get(player, 0) >= self.rules.slots


def lacks(rules: ElectronicRules, state: State, colour: str) -> int:
    """The gems that this player, or the whole team, still needs."""
    team = state.board.players if rules.together and state.board else [colour]
    return sum(rules.slots - state.progress.gems.get(player, 0) for player in team)
