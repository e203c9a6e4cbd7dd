"""Whether every enabled control on a page does something, found out without disturbing the game.

Each is tapped while the page's requests are held back. It must change the page, or ask for something;
and what it asks of the game is then done to a copy, taken up from the journal.
"""

import json
from dataclasses import replace

from book.speech import Captions
from mazekeeper.games.spec import Request
from mazekeeper.session.inputs import Commanded, Corrected, Pressed
from mazekeeper.session.loop import Loop
from mazekeeper.store.journal import open_game
from mazekeeper.store.library import path_of
from mazekeeper.web import messages
from mazekeeper.web.acts import COMMANDS
from tests.support.table import recorded

# It awaits nothing but promises, so no news can change the page meanwhile.
TAP_EACH = """async () => {
    const [real, found] = [window.fetch, []];
    const controls = () => [...document.querySelectorAll("button, a[href], summary, select, .target")].filter(
        (each) => each.checkVisibility() && !each.matches(":disabled, .handle, [aria-current], [download]"));
    const looks = () => {
        document.body.removeAttribute("data-settling");
        return document.body.outerHTML;
    };
    const use = async (control) => {
        const [before, chosen] = [looks(), control.selectedIndex];
        if (control.matches("select")) {
            control.selectedIndex = (chosen + 1) % control.length;
            control.dispatchEvent(new Event("change"));
            control.selectedIndex = chosen;
        } else control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
        for (let turn = 0; turn < 30; turn++) await null;
        return looks() !== before;
    };
    let asked = [];
    window.fetch = async (path, { body } = {}) => {
        asked.push(body ? JSON.parse(body) : { get: path });
        return { ok: true, json: async () => null };
    };
    for (let i = 0; i < controls().length; i++) {
        const control = controls()[i];
        const name = control.id || control.dataset.space || control.textContent;
        const chosen = control.getAttribute("aria-pressed") === "true";
        if (control.matches("a")) {
            const screen = document.getElementById(`${control.hash.slice(1).split("/")[0]}-screen`);
            found.push({ name, chosen, asked: [], changed: Boolean(screen?.hidden) });
            continue;
        }
        asked = [];
        const address = location.href;
        const changed = await use(control);
        found.push({ name, chosen, changed: changed || location.href !== address, asked: [...asked] });
        history.replaceState(null, "", address);
        if (!changed || (asked.length && name !== "speaker")) continue;
        const cancel = controls().find((each) => each.matches("#quit-no, #seek-not, [id$=leaving-stay]"));
        const back = { earlier: "later", later: "earlier" }[name] ?? name;
        await use(cancel ?? document.getElementById(back) ?? control);
    }
    window.fetch = real;
    return found;
}"""
POINTLESS = {"game-over", "not-in-this-game", "no-such-key", "no-such-walk"}  # refusals that teach nothing
NO_NEWS = {"accepted", "say", "no-hint", "not-corrected", "prompt"}


def _moves(saved, happening):
    """Whether the game changes, or the book has something to tell of it."""
    copy = Loop(saved.setup, Captions(), saved=saved)
    copy.match.news()
    before, record = (copy.match.state, copy.paused), recorded(copy)
    copy.handle(happening)
    news = [e for e in record if e["event"] not in NO_NEWS and e.get("rule") not in POINTLESS]
    return bool(news) or (copy.match.state, copy.paused) != before


def _has_effect(asked, state, saved):
    if "get" in asked:
        return True
    match message := messages.message_in(json.dumps(asked)):
        case messages.PressButton(button="repeat"):
            return True  # which speaks, or stops the speaking
        case messages.PressButton():
            return _moves(saved, Pressed(0, message.button))
        case messages.Overturn(do="overrule"):
            return bool(state["objection"] or state["refusal"])
        case messages.Overturn(do="rewind"):
            return state["can_rewind"]
        case messages.Ask(do="hint" | "pause") | messages.Overturn():
            return _moves(saved, Commanded(0, COMMANDS[message.do]))
        case Request():
            return _moves(saved, Corrected(0, message.action()))
        case messages.Choose():
            return saved.setup.having(message) != saved.setup
    return True  # the session's own, which no state of the game refuses


def idle_controls(page, state):
    """The names of those that do nothing. A choice that is shown as made need not be made again."""
    controls = page.evaluate(TAP_EACH)
    assert controls
    saved = open_game(path_of(state["id"]))
    saved = replace(saved, checkpoints=saved.checkpoints[-2:])
    return [
        control["name"]
        for control in controls
        if not (
            any(_has_effect(asked, state, saved) for asked in control["asked"])
            if control["asked"]
            else control["changed"]
        )
        and not control["chosen"]
    ]
