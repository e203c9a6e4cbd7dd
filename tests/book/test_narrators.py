"""Every kind of event is told, or is silent on purpose, by the narrator of each game that can have it."""

import pkgutil
from dataclasses import fields
from importlib import import_module
from unittest.mock import MagicMock

import pytest

import engine
from engine.core.events import Event
from mazekeeper.games import GAMES, new_setup, spec_for


def kinds_of(base):
    for event in base.__subclasses__():
        yield event
        yield from kinds_of(event)


def events_of(game):
    """Those defined in its own package of the engine, or in any package that its rules build on."""
    for module in pkgutil.walk_packages(engine.__path__, "engine."):
        import_module(module.name)
    packages = {base.__module__.rpartition(".")[0] for base in type(game).__mro__}
    events = [event for event in kinds_of(Event) if event.__module__.rpartition(".")[0] in packages]
    refined = {base for event in events for base in event.__bases__ if "kind" not in vars(event)}
    return [event for event in events if event not in refined and hasattr(event, "kind")]


def untold(narrator, events, caplog):
    """Which events it has no case for does not depend on their fields, so those are mocks."""
    for event in events:
        sample = event.__new__(event)
        vars(sample).update({field.name: MagicMock() for field in fields(event)})
        try:
            list(narrator._cues(sample, MagicMock()))
        except (LookupError, TypeError, ValueError):
            continue  # a case has taken it, and has tried to use a mock
    return [record.args[1] for record in caplog.records]


@pytest.mark.parametrize("name", GAMES)
def test_no_event_is_left_out(name, caplog):
    spec = spec_for(setup := new_setup(name, 0))
    events = events_of(spec.game)
    assert len(events) > 35 and untold(spec.narrator(setup), events, caplog) == []


@pytest.mark.parametrize("name", GAMES)
def test_a_new_kind_would_be_noticed(name, caplog):
    class Sneezed(Event, kind="sneeze"):
        player: str

    setup = new_setup(name, 0)
    assert untold(spec_for(setup).narrator(setup), [Sneezed], caplog) == ["sneeze"]
