"""Whether somebody is looking, and what they are told before there is a game."""

import asyncio
from types import SimpleNamespace

from mazekeeper.web import page_state


def test_a_page_counts_as_looking_for_two_minutes_after_it_has_gone(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(page_state, "time", clock)
    now = 5.0

    async def visit():
        nonlocal now
        news = page_state.News(asyncio.get_running_loop(), fixed=False)
        assert not news.watched
        stream = news.stream()
        await anext(stream)
        now += 1000
        assert news.watched
        await stream.aclose()
        return news

    news = asyncio.run(visit())
    now += 119
    assert news.watched
    now += 2
    assert not news.watched


def test_a_page_hears_no_event_until_the_game_is_open():
    async def visit():
        news = page_state.News(asyncio.get_running_loop(), fixed=False)
        stream = news.stream()
        heard = [await anext(stream), await anext(stream)]
        await stream.aclose()
        return b"".join(heard)

    assert b"data:" not in asyncio.run(visit())
