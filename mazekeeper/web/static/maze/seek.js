// Showing the book where something is: a player's treasure, or whatever a rival asks for.
import { $, button, html, redraw } from "../draw.js";
import { act, now, refresh } from "../link.js";
import { named, playerName } from "../names.js";
import { answering } from "../taps.js";
import { words } from "../words.js";
import { showGrid } from "./grid.js";

let chooser = ""; // the player who has asked to show a treasure
let declined = ""; // the question that was waved away, and in which turn

/** @type {(colour: string) => () => void} */
const choose = (colour) =>
  answering(() => {
    chooser = colour;
    refresh();
  });

/** Who wants to know, and what. @param {py.Event | null} move @param {MazeParts} parts */
function wanted(move, { seeking, dealt }) {
  if (dealt) return null;
  if (seeking && chooser) return { player: chooser, goal: "treasure" };
  if (move?.event === "rival-asks") return move;
  if (move?.event !== "hint" && move?.event !== "rival-shift" && move?.event !== "rival-walk") return null;
  if (!seeking || !move.player || seeking.includes(move.player) || ("goal" in move && move.goal)) return null;
  return { player: move.player, goal: "treasure" };
}

/** @param {{ player: string, goal: string }} want @param {number} tile */
async function show({ player, goal }, tile) {
  chooser = "";
  const hinting = now().suggestion?.event === "hint";
  const taken = await act(
    goal === "treasure" ? { do: "seek", colour: player, tile } : { do: "name", tile, name: goal },
  );
  if (taken && hinting) act({ do: "hint" });
  refresh();
}

/** @param {State} state @param {Maze | null} maze null while nothing can be shown @param {MazeParts} parts */
export function showSeeking({ id, suggestion, choices }, maze, parts) {
  const asked = maze && wanted(suggestion, parts);
  const occasion = JSON.stringify([
    id,
    asked?.player,
    asked?.goal,
    maze?.last?.player === asked?.player ? maze?.shifts : (maze?.shifts ?? 0) + 1,
  ]);
  const want = (chooser || occasion !== declined) && asked;
  const decline = () => {
    declined = occasion;
    choose("")();
  };
  $("targets").hidden = !want;
  if (want && maze)
    showGrid(
      "target",
      maze,
      (at) => words.maze.tile(at, maze.tiles[at[0]][at[1]]),
      (id) => show(want, id),
    );
  redraw("seeking", [want, parts.dealt, maze?.spare_id, maze?.players, choices.names], () => {
    if (want && maze) {
      const { player, goal } = want;
      return html(
        "div",
        { class: "asking" },
        html(
          "p",
          {},
          goal === "treasure" ? words.seek.tap(playerName(player)) : words.maze.tapTile(named(goal)),
        ),
        button(
          "on-spare",
          answering(() => show(want, maze.spare_id)),
          words.seek.onSpare,
        ),
        button("seek-not", decline, words.seek.neverMind),
      );
    }
    if (!maze || !parts.seeking || parts.dealt) return null;
    const players = maze.players.map((colour) =>
      button(`seek-${colour}`, choose(colour), playerName(colour)),
    );
    return html(
      "div",
      { class: "row", role: "group", "aria-label": words.seek.label },
      words.seek.offer,
      players,
    );
  });
}
