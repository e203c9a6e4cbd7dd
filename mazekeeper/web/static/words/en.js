// All that the page says, in English. A colour, a side or a kind arrives as its token, which is its English
// word. A `name` is ready to be shown: a player's, or the book's for a character, an object or a card.
import { capital } from "../draw.js";

/** @typedef {(text: string) => string} Line */
/** @typedef {{ title: string, more: string }} Heading */

/** @type {(title: string, more?: string) => Heading} */
const heading = (title, more = "") => ({ title, more });
/** @type {(title: string, about: string) => Omit<Choice, "picture">} */
const choice = (title, about) => ({ title, about });
/** @type {Line} */
const itself = (name) => name;
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const pushesMade = (/** @type {number} */ count) => (count === 1 ? "1 push" : `${count} pushes`);
const steps = (/** @type {number} */ count) => counted(count, "step");
const gems = (/** @type {number} */ count) => counted(count, "gem");
const runes = (/** @type {number[]} */ numbers) => `${numbers[1] ? "runes" : "rune"} ${numbers.join(", ")}`;
const signed = (/** @type {number} */ bonus) => (bonus < 0 ? ` −${-bonus}` : bonus ? ` +${bonus}` : "");
const who = (/** @type {Name} */ name) => capital(name.plain.replace(/^the /, ""));

/** @type {Record<string, string>} */
const WAYS = { N: "up", E: "right", S: "down", W: "left" };
/** @type {Record<string, string>} */
const EDGES = { N: "top", E: "right", S: "bottom", W: "left" };
/** @type {Record<string, string>} */
const COUNTED = { carried: "runes in hand", banked: "runes safe" };
/** @type {Record<string, string>} */
const LANDMARKS = { centre: "The centre", start: "The start", end: "The hiding place" };
/** @type {Record<string, string>} */
const SPACES = {
  junction: "Junction",
  passage: "Passage",
  room: "Rune room",
  "dead-end": "Dead end",
  chamber: "Room",
  violin: "Violin",
  wall: "Wall",
};
/** @type {Record<string, string>} */
const SLOTS = { hand: "One hand", "both hands": "Both hands", head: "Head", torso: "Torso", feet: "Feet" };
/** @type {Record<string, string>} */
const SPELLS = {
  walls: "Walk through walls for one turn.",
  steal: "Take a rose from whoever has the most, if that is more than you have.",
  scent: "Learn where the nearest rose is hidden.",
  banish: "Send the Phantom back to its start.",
};
const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeStyle: "short" });
const DEVICES = {
  camera: "the camera",
  vision: "my view of the board",
  voice: "the book's voice",
  speaker: "the loudspeaker",
  pad: "the number pad",
  page: "this page",
  game: "the game",
  disk: "saving the game",
};
/** @type {Record<string, string>} */
const CAMERAS = { phone: "the phone", browser: "this computer's browser" };
/** @type {Record<string, string>} */
const CAMERA_PRIVACY = {
  darwin: " If that does not help, allow the browser in System Settings, Privacy & Security, Camera.",
  win32: " If that does not help, let desktop apps use it in Settings, Privacy & security, Camera.",
};
/** @type {Record<string, string>} */
const FIREWALLS = {
  darwin: "In System Settings, Network, *Firewall*, Options, allow Mazekeeper (or Python).",
  win32:
    "In Windows Security, choose *Allow an app through firewall*, and tick Mazekeeper (or Python). In the Wi-Fi's properties, make it a *Private* network.",
};
const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);
const quoted = (/** @type {string} */ camera) => CAMERAS[camera] ?? `“${camera}”`;
/** @type {Line} */
const sentence = (text) => capital(text).replace(/[^.!?]$/, "$&.");
const TRYING = "This page cannot reach the game. Nothing is lost; trying again…";

export default {
  html: {
    name: "Mazekeeper",
    pages: "Pages",
    setUp: "Set up",
    play: "Play",
    book: "Book",
    lookBack: "Look back",
    ask: "Ask",
    askTheBoard: "Ask the board",
    rules: "Rules",
    shelf: "Shelf",
    toCamera: "Camera",
    printKit: "To print",
    aboutKit: "The board, the pawns and all the rest to cut out, as a PDF.",
    kitA4: "For A4 paper",
    kitLetter: "For US Letter",
    showBoard: "Show me the board",
    preview: "What the camera sees",
    hasAddress: "My camera has an address",
    address: "Address",
    addressLike: "http://… or rtsp://…",
    useAddress: "Use it",
    howToProp: "How do I prop it up?",
    propPicture: "A phone on a cereal box on two books, tilted to look down at the board",
    propping:
      "As high as the board is wide, or higher: a cereal box on some books will do. Tilt it until the whole board shows. Keep the lamp to one side. A laptop does best on the game's box.",
    chooseGame: "Choose the game",
    goesOn: "An unfinished game goes on where you left it.",
    start: "Start playing",
    optional: "If you like",
    company: "Names, and playing against the book",
    language: "Language",
    manner: "How much it talks, and how scary it is",
    ways: "Ways to play",
    chronicle: "What the book remembers",
    soundCheck: "Try the sound",
    invite: "Use a phone as the book",
    forget: "Forget the phones",
    loudspeaker: "Which loudspeaker",
    addToMenu: "Add to the desktop's menu",
    toCheckUp: "Check that everything works",
    checkUp: "Check-up",
    checkAgain: "Check again",
    backToSetUp: "Back to Set up",
    quit: "Quit",
    quitQuestion: "Quit Mazekeeper?",
    aboutQuit: "The game is kept, and goes on the next time.",
    quitNo: "Keep playing",
    quitYes: "Yes, quit",
    ended: "Mazekeeper has ended",
    cells: "Tiles to put right",
    targets: "Tiles to show to the book",
    magicBook: "The magic book",
    turnByTurn: "The game, turn by turn",
    earlier: "‹ Earlier",
    turn: "Turn",
    later: "Later ›",
    readPhoto: "Read a photo",
    dropPhoto: "Drop a photo of a board here, or choose one. It is not kept.",
    choosePhoto: "Choose a photo",
    wrong: "Did I get something wrong?",
    aboutReport:
      "Put it right on the Play page, then save a report to pass on. It holds the last minutes of the board and its rim, and no names.",
    report: "Save a report",
    yourGames: "Your games",
    newGame: "New game",
    aboutShelf: "Every game is kept here. If one was won by mistake, open it and choose Undo.",
    findGame: "Find",
    findGameLike: "A name, a game or a month",
    older: "Show older games",
    phoneCamera: "This phone as the camera",
    lendEye: "Lend me your eye",
    lend: "Use this phone as the camera",
    lens: "What this phone sees",
    aboutLending:
      "Prop it up high, with the whole board in view, and leave this page open. The pictures go only to your own computer.",
    sheet: "Put this tile right",
  },
  status: {
    watching: "◉ Watching the board",
    "waiting-for-hands": "… Waiting to see all of the board",
    "cannot-see": "⊘ Cannot see the board",
    "no-camera": "⊘ No camera",
    paused: "‖ Paused",
  },
  crashed(/** @type {py.Device[]} */ devices) {
    const what = new Intl.ListFormat("en-GB").format(devices.map((device) => DEVICES[device]));
    const them = devices.length > 1 ? "them" : "it";
    return `Something went wrong with ${what}. I am starting ${them} again, and nothing is lost.`;
  },
  offline: {
    phone: {
      briefly: TRYING,
      long: "This phone still cannot reach the game. If Mazekeeper is running, check the Wi-Fi, or scan the code on its Set up page again.",
      refused: "The game no longer knows this phone. Scan the code on the computer's Set up page again.",
      ended: "Your game is kept. This page comes back by itself when Mazekeeper is started on the computer.",
    },
    computer: {
      briefly: TRYING,
      long: "This page still cannot reach the game. Nothing is lost. Start Mazekeeper again.",
      refused: "The game does not know this page. Start Mazekeeper again: it opens one that it knows.",
      ended:
        "Your game is kept. You can close this page, or leave it: it comes back by itself at the next start.",
    },
  },
  tryAgain: "Try again",
  dismiss: "OK",
  /** What the program has worded, which is in English; `otherwise` is for another language that does not know it.
   * @type {(text: string, otherwise?: string) => string} */
  told: sentence,
  notReached: "That did not reach the game. Please try again.",
  pawn: capital,
  /** Within a sentence. */
  colour: itself,
  /** Those that are no character's. @type {Record<string, string>} */
  buttons: {
    hand: "Hand",
    chest: "Chest",
    scroll: "Scroll",
    castle: "Castle",
    repeat: "Repeat",
    hint: "Hint",
  },
  list: (/** @type {string[]} */ names) => names.join(", "),
  won: (/** @type {string} */ name) => heading(`${name} has won!`),
  /** Who can win when the players are together. @type {Record<string, string>} */
  teams: { everyone: "Everyone", witch: "Grimelda" },
  ways: {
    adventure: "Adventure",
    later: "A change holds from the next game on.",
    /** @type {Record<Way, Omit<Choice, "picture">>} */
    switches: {
      short: choice("A short game", "With less to collect"),
      children: choice("The children's rule", "Nobody has to walk home"),
      together: choice("All together", "Against Grimelda and her clock"),
      book_deals: choice("The book deals", "Secret cards, on a phone or here"),
      guests: choice("Grimelda joins in", "And so do the dwellers"),
    },
    helpFor: (/** @type {string} */ name) => `Help for ${name}`,
    levels: ["None", "A little", "More", "A lot"],
    unseat: "Hand out the phones' colours afresh",
    unseated: "Each phone can choose its colour again.",
  },
  chronicle: {
    games: (/** @type {number} */ count) =>
      count
        ? `The book remembers ${counted(count, "game")}, and what it has said.`
        : "No game has been finished yet.",
    /** @param {string} name @param {number} count */
    wins: (name, count) => `${name} has won ${counted(count, "game")}.`,
    forget: "Forget it all",
    question: "The book will start from the first adventure, and teach the rules again. The shelf is kept.",
    keep: "Keep it",
    really: "Yes, forget",
    forgotten: "The book has forgotten.",
  },
  cards: {
    hold: "Hold your colour to see your card:",
    whose: "Whose phone is this?",
    of: (/** @type {string} */ name) => `The secret card of ${name}`,
    none: "All found",
  },
  setUp: {
    usePhone: "Use a phone as the camera",
    usePhotos: "No stand? Take one photo a turn",
    useBrowser: "Use this computer's camera through the browser",
    whichCamera: "Which camera",
    trying: "Trying that address…",
    needsCamera: "I need a camera for this one",
    inMenu: "Mazekeeper is in the desktop's menu now.",
    noCamera: "Play with no camera",
    whoStarts: "Who starts?",
    youngest: "The youngest.",
    back: "Back to the game",
    /** @type {Line} */
    silent: (why) => `This computer is silent: ${why}. On the Book page, choose “Speak from here”.`,
    padWorks: (/** @type {string} */ name) => `✓ That was ${name}. The pad works.`,
    tryPad: "To try a number pad, press 1 on it. Keep this window in front, so that it gets the keys.",
    /** @type {Line} */
    onlyTrying: (label) => `Here a key is no move. Choose “${label}” to play with the pad.`,
    forgotten: "The phones are forgotten. To use one again, scan a new code.",
  },
  aim: {
    /** @param {string} camera @param {string} [fault] */
    waiting: (camera, fault) =>
      fault && !CAMERAS[camera] ? sentence(fault) : `Waiting for a picture from ${quoted(camera)}…`,
    tapAgain:
      "Has the phone been the camera before? Then choose “Camera” on it, and tap the green button again.",
    drag: "If it is there and I miss it, drag the four dots to the corners of the tiles.",
    noCamera: "No camera yet. A phone will do, or you can play without.",
    seen: "✓ I can see the board.",
    corner: (/** @type {number} */ number) => `Corner ${number} of the board; the arrow keys move it`,
    /** @type {Record<string, string>} */
    advice: {
      dark: "It is too dark. Switch on a lamp.",
      aim: "Point the camera at the whole board.",
      markers: "Point the camera at the whole printed board, with the square markers round its edge.",
      "cut-off": "A corner is out of the picture. Move the camera back a little.",
      closer: "The board is small. Move the camera closer.",
      low: "This works. For a better view, stand the laptop on the game's box and tip its lid forward.",
      steep: "The camera is too low. Stand it on the game's box or on some books, close to the board.",
      "small-board": "This board has 5 × 5 tiles, as Junior and 3D do. I can only follow a board of 7 × 7.",
      focus: "The picture is blurred. Wipe the lens, or move back until it is sharp.",
      glare: "The lamp is glaring on the board. Move it to one side.",
    },
  },
  phone: {
    // Words between stars are shown in bold.
    steps: [
      "With the phone on the same Wi-Fi, scan this code.",
      "It warns that the page is not private. That is only because the page comes from your own computer.",
      "iPhone: *Show Details*, then *visit this website*. Android: *Advanced*, then *Proceed*.",
    ],
    camera: {
      alt: "A code to scan, for the phone as the camera",
      last: "Tap the green button, and allow the camera.",
    },
    book: { alt: "A code to scan, for the phone as the book", last: "The phone is now the magic book." },
    photos: {
      alt: "A code to scan, for the phone that takes the photos",
      last: "Tap the green button for each photo.",
    },
    here: "✓ A phone has arrived.",
    help: {
      title: "The phone does not get there?",
      network: [
        "Put the phone on the *same Wi-Fi* as this computer. A guest network keeps them apart, and so does mobile data.",
        "Switch off any *VPN*, on both.",
      ],
      /** @param {string} system @param {string} port */
      firewall: (system, port) =>
        `This computer's firewall may be shut. ${FIREWALLS[system] ?? `In its settings, let in *port ${port}*.`}`,
      otherAddress: "Or scan a code for another address of this computer:",
      /** @param {string} ip @param {string} adapter */
      address: (ip, adapter) => `${ip}, ${adapter}`,
    },
  },
  lens: {
    /** @type {Line} */
    refused: (system) =>
      `The browser may not use the camera. Allow it with the symbol beside this page's address, and try again.${CAMERA_PRIVACY[system] ?? ""}`,
    /** @type {Line} */
    missing: (name) =>
      name
        ? `The browser cannot find ${quoted(name)}. Plug it in, or choose another on Set up.`
        : "The browser finds no camera. Plug one in, or use a phone.",
    /** @type {Line} */
    busy: (name) =>
      `The browser cannot open ${name ? quoted(name) : "the camera"}. Close other programs that use it.`,
  },
  voices: {
    /** @param {number} had @param {number} all */
    share: (had, all) => `Fetching the voices${all ? `: ${Math.floor((100 * had) / all)}%` : "…"}`,
    /** @param {number} had @param {number} all */
    fetching: (had, all) =>
      `Fetching the book's own voices, just this once${all ? `: ${megabytes(had)} of ${megabytes(all)} MB` : "…"}`,
    loading: "The book is clearing its throat…",
    missing: "The book's voices are missing",
    /** The cause in brackets is for the log. @type {Line} */
    fault: (why) => why.replace(/ \(.*\)\./, "."),
    meanwhile: {
      system: "You can play meanwhile, with the computer's own voice.",
      none: "You can play meanwhile, and read what the book says.",
    },
  },
  speakers: {
    label: "The book plays on",
    loading: "Looking for loudspeakers…",
    usual: "Whichever the computer uses",
    /** @type {Line} */
    absent: (name) => `${name} (not connected)`,
  },
  checkUp: {
    running: "Checking…",
    /** @param {number} amiss */
    summary: (amiss) =>
      ["Everything works.", "One thing needs a look."][amiss] ?? `${amiss} things need a look.`,
    /** @param {string} name @param {boolean} ok */
    title: (name, ok) => (ok ? `✓ ${name}` : `✗ ${name}`),
    mend: "What to do: ",
    /** @type {Record<string, string>} */
    checks: {
      python: "The program",
      pictures: "Reading pictures",
      camera: "The camera",
      board: "The board",
      speaker: "The loudspeaker",
      voice: "The book's voice",
      pad: "The number pad or gamepad",
      disk: "Saving games",
    },
  },
  company: {
    name: "Name",
    nameOf: (/** @type {string} */ colour) => `Name of ${colour}`,
    playedBy: (/** @type {string} */ colour) => `${capital(colour)} is played by`,
    levels: { "": "A person", easy: "The book, easy", hard: "The book, hard" },
    talkative: "The book talks",
    howTalkative: { quiet: "Only what matters", normal: "Now and then", chatty: "A lot" },
    music: "Quiet music",
    scary: "Grimelda is",
    howScary: { kind: "Kind and silly", normal: "Naughty", spooky: "Spooky" },
  },
  play: {
    hint: "Hint",
    pause: "Pause",
    undo: "Undo",
    again: "Play again",
    rewind: "Take back all the wild pressing",
  },
  rules: { loading: "Fetching the rules…" },
  leaving: {
    question:
      "The game you are playing is not finished. It stays on the shelf, so you can continue it later.",
    stay: "Keep playing",
    leave: "Shelve it and start afresh",
  },
  shelf: {
    loading: "Fetching the games…",
    empty: "There are no games on the shelf yet.",
    noMatch: "No game fits those words.",
    date: (/** @type {Date} */ date) => DATES.format(date),
    unfinished: "Unfinished.",
    current: "Being played now.",
    won: "Won.",
    wonBy: (/** @type {string} */ name) => `${name} won.`,
    goOn: "Continue",
    open: "Open",
    unknown: "This version of Mazekeeper does not know this game. It is kept as it is.",
  },
  notice: {
    paused: "The game is paused.",
    goOn: "Go on",
    /** @param {string} camera @param {boolean} choosing whether moves can be chosen on the page */
    lost(camera, choosing) {
      const meanwhile = choosing ? "choose each move here, or key it in" : "the book believes every button";
      return `The camera is not answering. I keep looking for ${quoted(camera)}. Play on: ${meanwhile}.`;
    },
    boardIsRight: "The board is right: go on from here",
    bookIsWrong: "The book is wrong: count that press",
  },
  book: {
    menu: [
      "Book is wrong",
      "Undo",
      "Hint",
      "Pause",
      "Volume",
      "New game",
      "Quit",
      "Undo a muddle",
      "Back",
      "Back",
    ],
    ways: [
      "Short game",
      "Children",
      "Together",
      "Grimelda",
      "Help red",
      "Help yellow",
      "Help green",
      "Help blue",
      "Ready",
      "Ready",
    ],
    /** @type {Record<string, string>} */
    yes: { "new-game": "Yes, new game", quit: "Yes, quit" },
    no: "Back",
    speaker: (/** @type {string} */ name) => `${name}: `,
    speakHere: "Speak from here",
    soundStopped: "The sound has stopped here, so the computer speaks. Tap anywhere to have it back.",
  },
  past: {
    keep: "Keep this game",
    forms: { html: "Its story, as a page", gif: "As a moving picture", jsonl: "As a list of moves" },
    nothing: "There are no turns to look back on.",
    unseen: "I did not see the board in this game.",
    start: "The start.",
    loading: "Fetching the game…",
    toShelf: "Back to the shelf",
    /** @param {number} number @param {number} last */
    turn: (number, last) => `Turn ${number} of ${last}.`,
    noReport: "I have not seen a board yet, so there is nothing to report.",
  },
  photo: {
    take: "Take a photo",
    first: "Take a photo of the whole board, from above, with the pawns on it.",
    onceMended: "Take another once it is put right.",
    eachTurn: "Take one after each push and walk, and before you press a button. Any side will do.",
    reading: "Reading…",
    alt: "The photo, with the paths and pawns drawn in",
    /** @param {string} file @param {string | null} reason */
    unread: (file, reason) => `${file}: ${reason}`,
    /** @param {string} file @param {Omit<py.Reading, "reason">} seen */
    read(file, { unsure, pawns, line, note }) {
      const tiles = `${file}: I can make out ${49 - unsure.length} of the 49 tiles.`;
      const found = `Pawns: ${Object.keys(pawns).join(", ") || "none"}.`;
      return [tiles, found, line && "A line is half pushed.", note].filter(Boolean).join(" ");
    },
  },
  tags: {
    oops: "Oops",
    back: "Go back",
    push: "Push here",
    walk: "Walk here",
    thenWalk: "Then walk here",
    turn: "Turn it",
    swap: "Swap it",
  },
  mend: {
    begin: "Put something right",
    tap: "Tap a tile on the board to put it right.",
    turn: "Turn this tile ↻",
    really: "It is really a",
    shapes: { N: "Dead end", NS: "Straight", NE: "Corner", NES: "Fork", NESW: "Crossing" },
    whoStands: "Who stands here?",
    whoLives: "Who lives here?",
    nothing: "Nothing I know of",
    done: "Done",
    /** @param {string} what @param {string} colour */
    fewer: (what, colour) => `Fewer ${COUNTED[what] ?? what} for ${colour}`,
    /** @param {string} what @param {string} colour */
    more: (what, colour) => `More ${COUNTED[what] ?? what} for ${colour}`,
    /** @param {string} what @param {number} count */
    count: (what, count) => `${capital(COUNTED[what] ?? what)}: ${count}`,
    next: { text: "Next", label: (/** @type {string} */ colour) => `${capital(colour)} is next` },
  },
  maze: {
    whoIsNext: "Who is next?",
    whoPlays: "Who plays?",
    tapInOrder: "Tap the pawns in the order of play, or I will work it out as you go.",
    sitsOut: "sits out",
    anyoneMissed: "Have I missed anyone?",
    /** @param {string} colour */
    playsToo: (colour) => `Add the ${colour} pawn`,
    standPawns: "Stand your pawns on their corners, a little off the dots, and I will find the players.",
    unseen: "The maze shows here once I have seen it whole.",
    reach: "Where can I walk?",
    freed: heading("The wizard is free!"),
    /** @type {Record<string, Heading>} */
    endings: { everyone: heading("You have all won!"), witch: heading("Grimelda has won this time") },
    ordered: (/** @type {string} */ name) => heading(`${name} is next`, "But first, do as the spell says."),
    roundsLeft: (/** @type {number} */ count) => `${counted(count, "round")} left`,
    looking: heading("Looking for the board"),
    listening: heading("The book is listening", "It believes every button."),
    blind: heading("This game needs a camera", "On Set up, choose a camera or another game."),
    /** @param {string} name */
    pushFor: (name) => heading(`Please push for ${name}`, "At the marked arrow, with the tile as shown."),
    walkFor: (/** @type {string} */ name) => heading(`Please walk for ${name}`, "To the marked tile."),
    thinking: (/** @type {string} */ name) => heading(`${name} is thinking`, "The book will call its move."),
    /** @param {string} name @param {string} next */
    mayWalk: (name, next) => heading(`${name} may walk`, `Then ${next} pushes the spare tile in.`),
    /** @param {string} name @param {boolean} crossed */
    push: (name, crossed) =>
      heading(
        `${name}, push the spare tile in`,
        crossed ? "At any arrow but the crossed one." : "At any arrow.",
      ),
    tapTile: (/** @type {Name} */ name) => `Tap the tile with ${name.plain}.`,
    label(/** @type {Maze["pawns"]} */ pawns) {
      const places = Object.entries(pawns).map(
        ([pawn, [r, c]]) => `${pawn} in row ${r + 1}, column ${c + 1}`,
      );
      return `The maze: ${places.join("; ")}`;
    },
    /** @param {Cell} cell @param {string} sides @param {string} [name] @param {string[]} [colours] */
    tile([row, column], sides, name, colours = []) {
      const there = [`open ${[...sides].map((side) => WAYS[side]).join(", ")}`, name, ...colours];
      return `Row ${row + 1}, column ${column + 1}: ${there.filter(Boolean).join("; ")}`;
    },
  },
  teach: {
    begin: (/** @type {number} */ count) => `Teach me the pictures (${count} not seen)`,
    skip: "It is not on the board",
    stop: "Enough for now",
    anyPicture: "Any picture can play this part.",
    ownName: "We call it",
  },
  seek: {
    label: "Show a treasure",
    offer: "Show the treasure for",
    tap: (/** @type {string} */ name) => `Tap the tile with the next treasure for ${name}.`,
    onSpare: "It is on the spare tile",
    neverMind: "Never mind",
  },
  classic: {
    choice: choice("Classic treasure hunt", "I watch the maze and count the treasures"),
    whichPicture: "Which picture is this?",
    /** @param {number} count @param {number} needed */
    found: (count, needed) => `${count} of ${needed} found`,
  },
  ask: {
    questions: { way: "Show me the way", legal: "Was that allowed?" },
    about: {
      way: "Take a photo of the whole board, from above. I will find the fewest pushes.",
      legal: "Take one photo before a turn and one after it, from any side.",
    },
    before: "Photo before",
    after: "Photo after",
    notKept: "The answer shows here. The photos are not saved, and your game is not changed.",
    flat: "The board in your photo",
    drawn: "Your photo, with the push and the walk drawn in",
    taps: [
      "Tap your piece.",
      "Now tap your treasure.",
      "Tap another treasure, or your piece to start again.",
    ],
    spare: "Which is the spare tile?",
    closed: "Has the spare just come out at an arrow? Tap that one, as it is closed.",
    /** @param {string} side @param {number} line */
    arrow: (side, line) => `Closed: arrow at the ${EDGES[side]}, line ${line}`,
    /** @param {number} row @param {number} column @param {string} [pawn] */
    cell: (row, column, pawn) => `Row ${row}, column ${column}${pawn ? `: ${pawn}` : ""}`,
    turns: (/** @type {number} */ count) =>
      count ? `It takes ${pushesMade(count)}, if nobody else pushes.` : "You are there already!",
    noWay: "There is no way there in five pushes.",
    guessed: "I could not make out every tile, so do check the path.",
    /** @param {string} side @param {boolean} walks */
    step: (side, walks) =>
      `Push in at the yellow arrow, from the ${EDGES[side]}, with the tile as shown. ${walks ? "Then walk along the line." : "Stay where you are."}`,
    legal: "✓ That was allowed.",
    illegal: "That was not allowed.",
    unsure: "I cannot tell.",
    walked: (/** @type {string} */ name) => `${name} pushed at the arrow, and walked along the line.`,
    stayed: "The spare went in at the arrow, and nobody walked.",
    /** @type {Record<string, Line>} */
    fouls: {
      reversal: () => "The spare went back in where it had just come out.",
      "no-path": (name) => `No path leads to where ${name} was put.`,
      "out-of-turn": (name) => `${name} was moved, and had no walk to make.`,
      "tile-turned": () => "The ringed tile was turned or swapped.",
    },
    /** @type {Record<py.Doubt, Line>} */
    doubts: {
      hand: () => "A hand is in the way. Take the photos with hands off the board.",
      "no-turn": () => "I see no push between the two photos.",
      "several-turns": () => "More has changed than one push would change.",
      "which-push": () => "I am not sure which push was made.",
      "unsure-tile": () => "One tile looks otherwise, but I may have misread it.",
      "no-pawn": (name) => `I cannot find ${name} in both photos. Take them from higher up.`,
      "unsure-pawn": (name) => `I am not sure where ${name} stands. Take the photos from higher up.`,
      "unsure-path": (name) => `I am not sure of the path that ${name} took.`,
    },
  },
  puzzles: {
    choice: choice("Maze puzzles", "For one child, on the board as it lies"),
    /** @param {string} name @param {Name | null} goal @param {boolean} onBoard */
    reach: (name, goal, onBoard) =>
      `${name}, reach ${goal?.plain ?? (onBoard ? "the marked tile" : "the spare tile")}`,
    /** @param {number} fewest @param {number} used */
    pushes: (fewest, used) =>
      `It can be done in ${pushesMade(fewest)}. ${used ? `You have made ${used}.` : "The castle gives another puzzle."}`,
    /** @param {number} count @param {number} needed @param {number} stars */
    solved: (count, needed, stars) => `${count} of ${needed} solved, ${counted(stars, "star")}`,
  },
  electronic: {
    ownBox: choice("The magic book", "With the Electronic Labyrinth box"),
    classicBox: choice("The magic book, on the classic box", "Its own pictures play the parts"),
    kit: choice("The magic book, with the printed kit", "Its tokens on a classic box, or its own board"),
    whatLies: "What lies here?",
    /** Only a screen reader says the second part. @param {number} count @param {number} slots */
    gems: (count, slots) => [`${count} of ${slots}`, " gems"],
    has: (/** @type {Name | null} */ name) => (name ? `has ${name.plain}` : "has an object"),
    chestFor: (/** @type {Name} */ name) => `for ${name.plain}`,
    wishes: "Wishes",
    whoWants: "Who wants what?",
    whoWon: "Who has won?",
    favourite: (/** @type {Name} */ name) => `${who(name)} pays extra`,
    /** @param {Name} name @param {Name} thing */
    wants: (name, thing) => `${who(name)} wants ${thing.plain}`,
    waits: (/** @type {Name} */ name) => `${who(name)} waits for a chest`,
  },
  maps: {
    whoPlays: "Who is playing?",
    answers: "Answers",
    /** @param {number} fewest @param {boolean} watched by a camera */
    gather: (fewest, watched) =>
      heading(
        "Who is playing?",
        `At least ${fewest}. ${watched ? "Stand your pawns on the start, or choose" : "Choose"} your colours in the order of play.`,
      ),
    /** @param {string} name @param {number} dice @param {number[]} faces @param {string} why */
    roll: (name, dice, faces, why) => ({
      title: dice === 1 ? `${name}, roll one die` : `${name}, roll ${dice} dice`,
      more: `${why} ${faces.length ? `So far: ${faces.join(", ")}.` : "Enter what each shows."}`.trim(),
    }),
    typed: (/** @type {string} */ keys) => `Keyed in so far: ${keys}`,
    /** @param {py.Space} space */
    space: ({ kind, label }) => LANDMARKS[kind] ?? `${SPACES[kind] ?? "Space"} ${label}`.trim(),
    /** @param {string[][]} places each pawn, with the name of its space */
    label: (places) => ["The map", ...places.map(([pawn, name]) => `${pawn}: ${name}`)].join(". "),
    standsOn: (/** @type {string} */ pawn) => `${capital(pawn)} stands on`,
    /** Each is given the name of its player or card, or else its subject. @type {Record<string, Line>} */
    verbs: {
      join: itself,
      leave: itself,
      oldest: itself,
      wield: itself,
      stow: itself,
      calling: capital,
      duel: (name) => `Challenge ${name}`,
      begin: () => "Begin",
      "own-dice": () => "We roll our own dice",
      "book-dice": () => "We roll our own dice",
      face: (face) => `Die shows ${face}`,
      take: (face) => `Take the ${face}`,
      pack: () => "Change what I wield",
      done: () => "Ready",
      back: () => "Go back",
      pass: () => "No",
      fight: () => "Fight",
      use: (name) => `Use: ${name}`,
      cast: (name) => `Play: ${name}`,
      gnome: (name) => `Play: ${name}`,
      "give-up": (name) => `Stay, and lose: ${name}`,
    },
  },
  runes: {
    choice: choice("The rune labyrinth", "For 3 to 6, on a board that you print"),
    /** @type {Record<string, (name: string, watched: boolean) => Heading>} */
    steps: {
      calling: (name) => heading(`${name}, choose a class`, "Each is good at something."),
      junction: (name, watched) =>
        heading(
          `${name}, walk to a junction`,
          watched ? "Move your pawn, or choose here." : "Choose it here.",
        ),
      pack: (name) =>
        heading(
          `${name}, what do you wield?`,
          "One item for each hand, your head, your torso and your feet.",
        ),
      defeat: (name) => heading(`${name}, run, or pay to stay?`, "Staying costs one item."),
      duel: (name) => heading(`${name}, a duel?`, "The higher throw wins, and the loser misses a turn."),
    },
    /** @param {string} name @param {string} mover @param {string} space */
    gnome: (name, mover, space) =>
      heading(`${name}, play the cheeky gnome?`, `${mover} is heading for: ${space}.`),
    /** @param {string} name @param {string} why */
    path: (name, why) => heading(`${name}, choose a path`, why),
    /** @param {string} name @param {string} monster @param {string} why */
    fight: (name, monster, why) => heading(`${name}, fight ${monster}`, why),
    /** What a throw is for, and what it must beat. */
    why: {
      first: "The highest throw begins.",
      /** @param {number} above @param {number} bonus */
      path: (above, bonus) => `Two dice${signed(bonus)} must beat ${above}, or it is the other path.`,
      /** @param {number} level @param {number} bonus */
      fight: (level, bonus) => `Two dice${signed(bonus)} must beat level ${level}.`,
      /** @param {string} rival @param {number} bonus @param {number | null} total */
      duel: (rival, bonus, total) =>
        `A duel with ${rival}: two dice${signed(bonus)} ${total === null ? "count" : `must beat ${total}`}.`,
    },
    calling: capital,
    /** @type {Record<string, (rules: py.RuneRules) => string>} */
    callings: {
      mage: ({ mage_bonus }) => `Rivals get −${mage_bonus} in a duel. All magic, no metal.`,
      scout: ({ scout_bonus }) => `+${scout_bonus} on paths. Only small magic, nothing heavy.`,
      warrior: ({ warrior_bonus }) => `+${warrior_bonus} against monsters. Any weapon, no magic.`,
    },
    /** @param {number} safe @param {number} needed @param {number} carried */
    runes: (safe, needed, carried) => `${safe} of ${needed} safe, ${carried} in hand`,
    /** @param {py.HeroView} hero */
    strength: ({ fight, path, dazed }) =>
      `Fights +${fight}, paths +${path}.${dazed ? " Misses a turn." : ""}`,
    /** @param {py.HeldItem} item */
    power({ slot, moment, weapon, armour, path }) {
      if (moment === "gnome") return "Sends a rival down the other path.";
      const gives = [weapon && `weapon +${weapon}`, armour && `armour +${armour}`, path && `paths +${path}`];
      return `${SLOTS[slot] ?? "Used once"}: ${gives.filter(Boolean).join(", ") || "no bonus"}.`;
    },
    /** @type {(item: py.HeldItem) => string} */
    held: ({ wielded, suits, slot }) =>
      wielded ? "Wielded." : suits ? (slot ? "In the pack." : "") : "Not for your class.",
  },
  phantom: {
    choice: choice("Das Phantom", "For 2 to 6, on a board that you print"),
    oldest: heading("Who is the oldest?", "The oldest leads the first round."),
    /** @param {string} name */
    rollWhite: (name) => heading(`${name}, roll the white die`, "It moves the Phantom."),
    rollBlack: "The black ones: each player takes one, and walks that far.",
    face: "Die shows the Phantom",
    /** @param {py.CardFace} card */
    power: ({ spell, steps: more }) =>
      SPELLS[spell] ?? `Walk ${steps(Math.abs(more))} ${more > 0 ? "more" : "less"}.`,
    idle: "It would do nothing now.",
    /** @type {Record<string, (name: string, view: py.PhantomView, watched: boolean) => Heading>} */
    steps: {
      die: (name, { dice }) =>
        heading(`${name}, take a die`, `You walk that far. On the table: ${dice.join(", ")}.`),
      walk: (name, view, watched) =>
        heading(
          `${name}, walk ${steps(view.steps)}`,
          watched ? "Move your pawn, or tap where it ends." : "Tap where the walk ends.",
        ),
      haunt: (name, view) =>
        heading(`${name}, move the Phantom ${steps(view.steps)}`, "It may cross walls, and stop on them."),
      vanish: (name) =>
        heading(`${name}, put the Phantom in an empty room`, "Then the white die is rolled again."),
    },
    /** Only a screen reader says the second part. @param {number} count @param {number} needed */
    roses: (count, needed) => [`${count} of ${needed}`, " roses"],
    violin: "Violin",
    leads: "Leads.",
    newRound: { text: "Leads", label: (/** @type {string} */ colour) => `A new round, led by ${colour}` },
  },
  log: {
    label: "What has just happened",
    somebody: "Somebody",
    /** An event that is not here is left out. @type {Record<string, (facts: Facts) => string>} */
    events: {
      shift: ({ player, arrow }) => `${player} pushed in from the ${EDGES[arrow[0]]}.`,
      treasure: ({ player, object }) => `${player} found ${object?.plain ?? "a treasure"}.`,
      puzzle: ({ pushes }) => `A new puzzle, in ${pushesMade(pushes)}.`,
      "puzzle-solved": ({ player, star }) => `${player} got there${star ? ", and won a star" : ""}.`,
      wish: ({ dweller, object }) => `${capital(dweller.plain)} wished for ${object.plain}.`,
      chest: ({ player, owner }) => `${player} got a chest for ${owner.plain}.`,
      reward: ({ player, gems: count }) => `${player} got ${gems(count)}.`,
      bonus: ({ player, bonus }) => `${player} got an extra ${bonus}.`,
      "key-full": ({ player }) => `${player} has a full key.`,
      "picked-up": ({ player, object }) => `${player} picked up ${object?.plain ?? "an object"}.`,
      "gems-taken": ({ player, gems: count }) => `${player} picked up ${gems(count)}.`,
      order: ({ by, order, player, rival, dweller, gems: count }) =>
        `${who(by)}: ${
          {
            help: `${player} gets ${gems(count)}`,
            bags: "Lay one gem on each bag",
            dungeon: `Lay ${gems(count)} in the dungeon`,
            steal: `${player} must give up ${gems(count)}`,
            banish: `${player} must go to the dungeon`,
            swap: `${player} and ${rival} swap places`,
            home: `${player} must go home`,
            middle: `${player} must go to the middle`,
            carousel: "Everyone takes the next player's place",
            carpet: `${player} flies to ${dweller?.plain}`,
            push: "Push the spare tile in for me",
            turn: "Turn a tile for me",
            "carry-off": `Swap ${dweller?.plain} for the spare tile`,
            bar: "An arrow is closed for one round",
            shower: `Everyone gets ${gems(count)}`,
            toll: `Everyone must give up ${gems(count)}`,
            share: `${rival} gives ${gems(count)} to ${player}`,
            "pass-on": `${rival} hands ${gems(count)} on to ${player}`,
            muddle: "Two wishes are swapped",
            favour: `${dweller && capital(dweller.plain)} pays ${gems(count)} extra`,
          }[order]
        }.`,
      "order-done": () => "The order was carried out.",
      clock: ({ count }) => `${counted(count, "round")} left.`,
      crowned: ({ player }) => `It was ${player}.`,
      won: ({ player }) => `${player} won!`,
      calling: ({ player, calling }) => `${player} is a ${calling}.`,
      "first-roll": ({ player }) => `${player} rolled to begin.`,
      tie: () => "A tie.",
      begins: ({ player }) => `${player} began.`,
      skipped: ({ player }) => `${player} missed a turn.`,
      "path-roll": ({ player, sum, found }) =>
        `${sum}: ${player} ${found ? "found the path" : "took the other path"}.`,
      gnome: ({ player, rival }) => `${player} sent ${rival} down the other path.`,
      sent: ({ player, to }) => `${player} came to: ${to}.`,
      monster: ({ player, card, level }) => `${player} met ${card}, level ${level}.`,
      "fight-roll": ({ sum, level }) => `${sum}, against level ${level}.`,
      victory: ({ player }) => `${player} won the fight.`,
      beaten: ({ player }) => `${player} lost the fight.`,
      fled: ({ player }) => `${player} fled to the centre.`,
      "duel-roll": ({ player, sum }) => `${sum} for ${player} in the duel.`,
      "duel-won": ({ player, rival }) => `${player} won the duel, and ${rival} misses a turn.`,
      item: ({ player, card }) => `${player} found the ${card}.`,
      used: ({ player, card }) => `${player} used the ${card}.`,
      "item-lost": ({ player, card }) => `${player} stayed, and lost the ${card}.`,
      "runes-taken": (facts) => `${facts.player} took ${runes(facts.runes)}.`,
      "runes-dropped": (facts) => `${facts.player} dropped ${runes(facts.runes)}.`,
      banked: (facts) => `${facts.player} made ${runes(facts.runes)} safe.`,
      "runes-return": (facts) => `Put back ${runes(facts.runes)}.`,
      "black-roll": ({ player }) => `${player} rolled the black dice.`,
      "die-taken": ({ player, face }) => `${player} took the ${face}.`,
      "white-roll": ({ face }) => `The white die showed ${face === "phantom" ? "the Phantom" : face}.`,
      blocked: ({ player }) => `${player} had nowhere to go.`,
      tile: ({ player, under }) => `${player} turned a tile${under === "dust" ? ": only dust" : ""}.`,
      rose: ({ player }) => `${player} found a rose.`,
      violin: ({ player }) => `${player} found a violin.`,
      equipped: ({ player }) => `${player} has all it takes for the hiding place.`,
      "magic-card": ({ player, card }) => `${player} drew a card: ${card}.`,
      spell: ({ player, card }) => `${player} played ${card}.`,
      fizzled: () => "Nothing happened.",
      "rose-stolen": ({ player, rival }) => `${player} took a rose from ${rival}.`,
      scented: ({ to }) => `A rose lies here: ${to}.`,
      banished: () => "The Phantom fled to its start.",
    },
  },
};
