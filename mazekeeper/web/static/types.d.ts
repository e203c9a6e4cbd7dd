// The page's own types. Those under `py` are generated from the Python models by `npm run types`.

type Child = Node | string | number | boolean | null | undefined | Child[];
type Attributes = Partial<GlobalEventHandlers> & Record<string, unknown>;
type State<View = py.View> = Omit<py.PageState, "view" | "doing"> & { view: View };
type Unversioned<Message> = Message extends unknown ? Omit<Message, "version"> : never;
type Photo = { picture: string } & (Pick<py.Reading, "status" | "reason"> | Omit<py.Reading, "reason">);
type Loaded<Value> = { value?: Value; fault?: string };
type PastGame = Pick<State, "names" | "forms"> & {
  turns: py.View[];
  log: py.Logged[];
  saved: py.Shelved | null;
};
/** A round thing on a board. */
type Spot = { x: number; y: number; r: number };
type Headline = { picture: string; title: string; more: string };
type Choice = { picture: string; title: string; about: string; box?: string; needsCamera?: boolean };
type Way = Exclude<keyof py.Ways, "handicaps">;
/** What the book calls something, with the forms that its language has. */
type Name = { plain: string; acc?: string; dat?: string };
/** Whatever a logged event may have, ready to be put into a sentence. */
type Facts = Record<
  "player" | "rival" | "card" | "to" | "sum" | "arrow" | "order" | "calling" | "under",
  string
> &
  Record<"dweller" | "owner" | "object" | "by", Name> &
  Record<"gems" | "level" | "count" | "pushes", number> & {
    star: boolean;
    bonus: string | number;
    face: string | number;
    found: boolean;
    runes: number[];
  };

/** Safari has it. */
interface Navigator {
  audioSession?: { type: "auto" | "playback" };
}

/** The default export of `games/NAME.js`. Only the first two are needed: game.js has the defaults. */
interface Game<View = py.View> {
  /** Its buttons on Set up. */
  choices(): Choice[];
  /** Whose turn it is, on Play and Book. */
  headline(state: State<View>): Headline;
  /** The class of the page's body. */
  look: string;
  /** Whether the camera's flattened picture lies under its board. */
  flat: boolean;
  /** Those of the ten buttons that do something in it. */
  buttons: string[];
  /** A place of its board, in words. */
  place(view: View, place: string): string;
  /** Who can be given a name. */
  players(state: State<View>): string[];
  /** Step 3 of Set up. */
  seating(state: State<View>): { title: string; choices: Child };
  /** Until the camera has found the board, Set up explains how to prop it up. */
  found(view: View, aim: py.Aim): boolean;
  /** Whether a hint and the switches can be used. */
  ready(view: View): boolean;
  /** Whether there is a choice that a hint could help with. */
  advises(view: View): boolean;
  /** What "Start playing" does, besides turning the page. */
  start(state: State<View>): void;
  /** Whether the page opens on Play. */
  begun(view: View): boolean;
  /** Without a board, Play shows the ten buttons in its place. */
  hasBoard(state: State<View>): boolean;
  /** The words on its on-off buttons on Play, by id. */
  switches(): Record<string, string>;
  /** Draws the parts of Play that are marked `data-game`. `on` holds the switches that are on. */
  play(state: State<View>, on: Set<string>): void;
  /** Buttons that take the place of the ten, with ids that start with `id`. */
  answers: ((state: State<View>, id: string) => Child) | null;
  /** The ways to play that Set up offers. */
  ways: Way[];
  /** Whose pictures it is played with. */
  box(state: State<View>): string;
  /** Draws whatever else Play and Book both show, in the part with this id. */
  extras(state: State<View>, id: string): void;
  /** Whether it holds cards that only their owners may see. */
  hasSecrets(view: View): boolean;
  /** One turn on Look back. */
  past(view: View): { board: Child; standings?: Child };
}

type Cell = py.BoardView["reach"][number];
type Maze = py.BoardView & Pick<py.MazeView, "pawns"> & { tiles: string[][] };

/** What sets one game at the sliding maze apart, as of one view. */
interface MazeParts {
  /** The names that tiles are known by, and those of them that are drawn, by tile. */
  known: Record<number, string>;
  drawn: Record<number, string>;
  /** What a tile can be said to show, and who can be said to live on it. */
  naming: { question: string; things: string[]; dwellers: string[] };
  unseen: string[];
  /** What can be counted otherwise by a tap. */
  counted?: "gems" | "treasures";
  counts: Record<string, number>;
  /** A tile that everyone may know is wanted. */
  goal?: Cell | null;
  /** Whether only one pawn plays. */
  alone?: boolean;
  tally(colour: string): Child;
  carried?(colour: string): Child;
  wishes?(): Child;
  /** Who has shown the book a treasure, in a game in which they can. */
  seeking?: string[];
  /** Whether the book has dealt the cards, so that nobody need show it one. */
  dealt?: boolean;
}

/** What sets one game on a map apart, as of one view. */
interface MapParts {
  /** The headline for a step of its own, given the name of who is asked. */
  question(name: string, watched: boolean): { picture?: string; title: string; more: string } | undefined;
  /** What the dice that are asked for decide. */
  why: string;
  /** What an answer would do. */
  explain(option: py.Option): string | undefined;
  /** The picture and the words for a face of a die, where they are not the usual ones. */
  face?(face: number): Child;
  belongings(colour: string): Child;
  /** The button that gives a player the turn. */
  giveTurn: { text: string; label(colour: string): string };
  /** The most that a player can have of a thing that is counted. */
  most?: Record<string, number>;
  /** The spaces whose tile is known to be a rose. */
  scented?: string[];
}
