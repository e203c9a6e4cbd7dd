// All that the page says, in German, translated by a model. en.js describes the shape.
import { capital } from "../draw.js";
import { TOLD } from "./de-told.js";
import { teller } from "./told.js";

/** @type {(title: string, more?: string) => { title: string, more: string }} */
const heading = (title, more = "") => ({ title, more });
/** @type {(title: string, about: string) => Omit<Choice, "picture">} */
const choice = (title, about) => ({ title, about });
const itself = (/** @type {string} */ name) => name;
/** @type {(count: number, one: string, many: string) => string} */
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
const inMoves = (/** @type {number} */ count) => (count === 1 ? "einem Zug" : `${count} Zügen`);
const steps = (/** @type {number} */ count) => counted(count, "Schritt", "Schritte");
const gems = (/** @type {number} */ count) => counted(count, "Edelstein", "Edelsteine");
const runes = (/** @type {number[]} */ numbers) =>
  `${numbers[1] ? "die Runen" : "Rune"} ${numbers.join(", ")}`;
const acc = (/** @type {Name} */ name) => name.acc ?? name.plain;
const dat = (/** @type {Name} */ name) => name.dat ?? name.plain;
const who = (/** @type {Name} */ name) => capital(name.plain);
const signed = (/** @type {number} */ bonus) => (bonus < 0 ? ` −${-bonus}` : bonus ? ` +${bonus}` : "");

/** @type {Record<string, string>} */
const PAWNS = {
  red: "Rot",
  yellow: "Gelb",
  green: "Grün",
  blue: "Blau",
  pink: "Rosa",
  turquoise: "Türkis",
  phantom: "Phantom",
};
const pawn = (/** @type {string} */ colour) => PAWNS[colour] ?? colour;
/** @type {Record<string, string>} */
const WAYS = { N: "oben", E: "rechts", S: "unten", W: "links" };
/** @type {Record<string, string>} */
const COUNTED = {
  carried: "Runen in der Hand",
  banked: "sichere Runen",
  gems: "Edelsteine",
  treasures: "Schätze",
  roses: "Rosen",
  violins: "Geigen",
};
/** @type {Record<string, string>} */
const LANDMARKS = { centre: "Die Mitte", start: "Der Start", end: "Das Versteck" };
/** @type {Record<string, string>} */
const SPACES = {
  junction: "Kreuzung",
  passage: "Gang",
  room: "Runenraum",
  "dead-end": "Sackgasse",
  chamber: "Raum",
  violin: "Geige",
  wall: "Mauer",
};
/** @type {Record<string, string>} */
const CALLINGS = { mage: "Magier", scout: "Späher", warrior: "Krieger" };
const calling = (/** @type {string} */ name) => CALLINGS[name];
/** @type {Record<string, string>} */
const SLOTS = { hand: "Eine Hand", "both hands": "Beide Hände", head: "Kopf", torso: "Rumpf", feet: "Füße" };
/** @type {Record<string, string>} */
const SPELLS = {
  walls: "Geh einen Zug lang durch Mauern.",
  steal: "Nimm dem eine Rose weg, der die meisten hat, wenn es mehr sind als deine.",
  scent: "Erfahre, wo die nächste Rose versteckt ist.",
  banish: "Schick das Phantom auf sein Startfeld zurück.",
};
const DATES = new Intl.DateTimeFormat("de", { dateStyle: "full", timeStyle: "short" });
const DEVICES = {
  camera: "der Kamera",
  vision: "meinem Blick auf den Plan",
  voice: "der Stimme des Buchs",
  speaker: "dem Lautsprecher",
  pad: "dem Ziffernblock",
  page: "dieser Seite",
  game: "dem Spiel",
  disk: "dem Speichern",
};
/** @type {Record<string, string>} */
const CAMERAS = { phone: "das Handy", browser: "den Browser dieses Computers" };
/** @type {Record<string, string>} */
const CAMERA_PRIVACY = {
  darwin:
    " Hilft das nicht, erlaube es dem Browser unter Systemeinstellungen, Datenschutz & Sicherheit, Kamera.",
  win32: " Hilft das nicht, erlaube es unter Einstellungen, Datenschutz und Sicherheit, Kamera.",
};
/** @type {Record<string, string>} */
const FIREWALLS = {
  darwin: "Erlaube Mazekeeper (oder Python) unter Systemeinstellungen, Netzwerk, *Firewall*, Optionen.",
  win32:
    "Wähle in der Windows-Sicherheit *Zugriff von App durch Firewall zulassen* und hake Mazekeeper (oder Python) an. Stell das WLAN in seinen Eigenschaften auf *Privat*.",
};
const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);
const quoted = (/** @type {string} */ camera) => CAMERAS[camera] ?? `„${camera}“`;
const TRYING = "Diese Seite erreicht das Spiel nicht. Nichts ist verloren; ich versuche es weiter …";

const told = teller(TOLD, "Das hat nicht geklappt. Mehr steht im Protokoll, mazekeeper.log.");

/** @type {typeof import("./en.js").default} */
export default {
  html: {
    name: "Mazekeeper",
    pages: "Seiten",
    setUp: "Aufbau",
    play: "Spielen",
    book: "Buch",
    lookBack: "Rückblick",
    ask: "Fragen",
    askTheBoard: "Frag den Spielplan",
    rules: "Regeln",
    shelf: "Regal",
    toCamera: "Kamera",
    printKit: "Zum Ausdrucken",
    aboutKit: "Spielplan, Figuren und alles andere zum Ausschneiden, als PDF.",
    kitA4: "Für A4-Papier",
    kitLetter: "Für US-Letter",
    showBoard: "Zeig mir den Spielplan",
    preview: "Was die Kamera sieht",
    hasAddress: "Meine Kamera hat eine Adresse",
    address: "Adresse",
    addressLike: "http://… oder rtsp://…",
    useAddress: "Benutzen",
    howToProp: "Wie stelle ich sie auf?",
    propPicture: "Ein Handy auf einer Müslischachtel auf zwei Büchern, zum Spielplan hinab geneigt",
    propping:
      "Mindestens so hoch, wie der Plan breit ist: Eine Müslischachtel auf ein paar Büchern genügt. Neig sie, bis der ganze Plan zu sehen ist. Die Lampe gehört an die Seite. Ein Laptop steht am besten auf der Spielschachtel.",
    chooseGame: "Wähle das Spiel",
    goesOn: "Ein unfertiges Spiel geht weiter, wo ihr aufgehört habt.",
    start: "Los geht’s",
    optional: "Wenn ihr mögt",
    company: "Namen, und gegen das Buch spielen",
    language: "Sprache",
    manner: "Wie viel es redet, und wie gruselig es ist",
    ways: "Spielarten",
    chronicle: "Was sich das Buch merkt",
    soundCheck: "Ton ausprobieren",
    invite: "Ein Handy als Buch",
    forget: "Handys vergessen",
    loudspeaker: "Welcher Lautsprecher",
    addToMenu: "Ins Startmenü aufnehmen",
    toCheckUp: "Prüfen, ob alles geht",
    checkUp: "Prüfung",
    checkAgain: "Noch einmal prüfen",
    backToSetUp: "Zurück zum Aufbau",
    quit: "Beenden",
    quitQuestion: "Mazekeeper beenden?",
    aboutQuit: "Das Spiel bleibt erhalten und geht beim nächsten Mal weiter.",
    quitNo: "Weiterspielen",
    quitYes: "Ja, beenden",
    ended: "Mazekeeper ist beendet",
    cells: "Plättchen zum Berichtigen",
    targets: "Plättchen zum Zeigen",
    magicBook: "Das Zauberbuch",
    turnByTurn: "Das Spiel, Zug um Zug",
    earlier: "‹ Früher",
    turn: "Zug",
    later: "Später ›",
    readPhoto: "Ein Foto lesen",
    dropPhoto: "Zieh ein Foto vom Spielplan hierher oder wähle eines. Es wird nicht gespeichert.",
    choosePhoto: "Foto wählen",
    wrong: "Habe ich mich geirrt?",
    aboutReport:
      "Berichtige es unter „Spielen“ und speichere dann einen Bericht zum Weitergeben. Er enthält die letzten Minuten des Plans und seines Rands, aber keine Namen.",
    report: "Bericht speichern",
    yourGames: "Eure Spiele",
    newGame: "Neues Spiel",
    aboutShelf:
      "Hier bleibt jedes Spiel. Wurde eines aus Versehen gewonnen, öffne es und wähle „Zurücknehmen“.",
    findGame: "Suchen",
    findGameLike: "Ein Name, ein Spiel oder ein Monat",
    older: "Ältere Spiele zeigen",
    phoneCamera: "Dieses Handy als Kamera",
    lendEye: "Leih mir dein Auge",
    lend: "Dieses Handy als Kamera nehmen",
    lens: "Was dieses Handy sieht",
    aboutLending:
      "Stell es hoch auf, mit dem ganzen Plan im Bild, und lass diese Seite offen. Die Bilder gehen nur an euren eigenen Computer.",
    sheet: "Dieses Plättchen berichtigen",
  },
  status: {
    watching: "◉ Ich sehe zu",
    "waiting-for-hands": "… Ich warte auf freie Sicht",
    "cannot-see": "⊘ Ich sehe den Plan nicht",
    "no-camera": "⊘ Keine Kamera",
    paused: "‖ Pause",
  },
  crashed: (devices) =>
    `Mit ${new Intl.ListFormat("de").format(devices.map((device) => DEVICES[device]))} ist etwas schiefgegangen. Ich starte das neu, und nichts ist verloren.`,
  offline: {
    phone: {
      briefly: TRYING,
      long: "Dieses Handy erreicht das Spiel noch immer nicht. Läuft Mazekeeper, prüfe das WLAN oder scanne den Code unter „Aufbau“ noch einmal.",
      refused:
        "Das Spiel kennt dieses Handy nicht mehr. Scanne den Code am Computer unter „Aufbau“ noch einmal.",
      ended:
        "Euer Spiel bleibt erhalten. Diese Seite kommt von selbst wieder, wenn Mazekeeper am Computer startet.",
    },
    computer: {
      briefly: TRYING,
      long: "Diese Seite erreicht das Spiel noch immer nicht. Nichts ist verloren. Starte Mazekeeper neu.",
      refused: "Das Spiel kennt diese Seite nicht. Starte Mazekeeper neu; es öffnet dann die richtige.",
      ended:
        "Euer Spiel bleibt erhalten. Du kannst diese Seite schließen oder offen lassen: Beim nächsten Start kommt sie von selbst wieder.",
    },
  },
  tryAgain: "Noch einmal versuchen",
  dismiss: "OK",
  told,
  notReached: "Das kam beim Spiel nicht an. Bitte versuch es noch einmal.",
  pawn,
  colour: pawn,
  buttons: {
    hand: "Hand",
    chest: "Truhe",
    scroll: "Schriftrolle",
    castle: "Burg",
    repeat: "Noch mal",
    hint: "Tipp",
  },
  list: (names) => names.join(", "),
  won: (name) => heading(`${name} hat gewonnen!`),
  teams: { everyone: "Das Team", witch: "Grimelda" },
  ways: {
    adventure: "Abenteuer",
    later: "Eine Änderung gilt ab dem nächsten Spiel.",
    switches: {
      short: choice("Ein kurzes Spiel", "Mit weniger zum Sammeln"),
      children: choice("Die Kinderregel", "Niemand muss nach Hause laufen"),
      together: choice("Alle zusammen", "Gegen Grimelda und ihre Uhr"),
      book_deals: choice("Das Buch teilt aus", "Geheime Karten, auf dem Handy oder hier"),
      guests: choice("Grimelda spielt mit", "Und die Bewohner auch"),
    },
    helpFor: (name) => `Hilfe für ${name}`,
    levels: ["Keine", "Etwas", "Mehr", "Viel"],
    unseat: "Die Farben der Handys neu verteilen",
    unseated: "Jedes Handy kann seine Farbe neu wählen.",
  },
  chronicle: {
    games: (count) =>
      count
        ? `Das Buch erinnert sich an ${counted(count, "Spiel", "Spiele")} und an seine Worte.`
        : "Noch wurde kein Spiel beendet.",
    wins: (name, count) => `${name} hat ${counted(count, "Spiel", "Spiele")} gewonnen.`,
    forget: "Alles vergessen",
    question: "Das Buch beginnt dann beim ersten Abenteuer und erklärt die Regeln wieder. Das Regal bleibt.",
    keep: "Behalten",
    really: "Ja, vergessen",
    forgotten: "Das Buch hat alles vergessen.",
  },
  cards: {
    hold: "Halte deine Farbe gedrückt, um deine Karte zu sehen:",
    whose: "Wem gehört dieses Handy?",
    of: (name) => `Die geheime Karte von ${name}`,
    none: "Alle gefunden",
  },
  setUp: {
    usePhone: "Ein Handy als Kamera",
    usePhotos: "Kein Stativ? Ein Foto pro Zug",
    useBrowser: "Die Kamera dieses Computers, über den Browser",
    whichCamera: "Welche Kamera",
    trying: "Ich versuche diese Adresse …",
    inMenu: "Mazekeeper steht jetzt im Startmenü.",
    noCamera: "Ohne Kamera spielen",
    needsCamera: "Dafür brauche ich eine Kamera",
    whoStarts: "Wer fängt an?",
    youngest: "Das jüngste Kind.",
    back: "Zurück zum Spiel",
    silent: (why) => `Dieser Computer ist stumm. ${told(why, "")} Wähle unter „Buch“ „Von hier sprechen“.`,
    padWorks: (name) => `✓ Das war: ${name}. Die Tasten gehen.`,
    tryPad: "Um einen Ziffernblock auszuprobieren, drück darauf die 1. Dieses Fenster muss dabei vorn sein.",
    onlyTrying: (label) => `Hier ist eine Taste kein Zug. Wähle „${label}“, um mit den Tasten zu spielen.`,
    forgotten: "Die Handys sind vergessen. Um wieder eines zu benutzen, scanne einen neuen Code.",
  },
  aim: {
    waiting: (camera, fault) =>
      fault && !CAMERAS[camera] ? told(fault) : `Ich warte auf ${quoted(camera)} …`,
    tapAgain:
      "War das Handy schon einmal die Kamera? Dann wähle dort „Kamera“ und tippe wieder auf den grünen Knopf.",
    noCamera: "Noch keine Kamera. Ein Handy genügt, oder ihr spielt ohne.",
    seen: "✓ Ich sehe den Spielplan.",
    corner: (number) => `Ecke ${number} des Plans; die Pfeiltasten verschieben sie`,
    drag: "Ist er da, und ich übersehe ihn, zieh die vier Punkte auf die Ecken der Plättchen.",
    advice: {
      dark: "Es ist zu dunkel. Mach eine Lampe an.",
      aim: "Richte die Kamera auf den ganzen Plan.",
      markers: "Richte die Kamera auf den ganzen gedruckten Plan, mit den eckigen Marken am Rand.",
      "cut-off": "Eine Ecke ist nicht im Bild. Rück die Kamera etwas zurück.",
      closer: "Der Plan ist klein. Rück die Kamera näher.",
      low: "So geht es. Besser sehe ich, wenn der Laptop auf der Schachtel steht, mit dem Deckel nach vorn geneigt.",
      steep: "Die Kamera steht zu tief. Stell sie auf die Schachtel oder auf Bücher, nah am Plan.",
      "small-board":
        "Dieser Plan hat 5 × 5 Plättchen, wie beim Junior und beim 3D. Ich kann nur 7 × 7 folgen.",
      focus: "Das Bild ist unscharf. Putz die Linse oder geh zurück, bis es scharf ist.",
      glare: "Die Lampe spiegelt sich im Plan. Rück sie zur Seite.",
    },
  },
  phone: {
    steps: [
      "Scanne diesen Code mit dem Handy, im selben WLAN.",
      "Es warnt, die Seite sei nicht privat. Das liegt nur daran, dass sie von eurem eigenen Computer kommt.",
      "iPhone: *Details einblenden*, dann *öffne diese Website*. Android: *Erweitert*, dann *Weiter*.",
    ],
    camera: {
      alt: "Ein Code zum Scannen, für das Handy als Kamera",
      last: "Tippe auf den grünen Knopf und erlaube die Kamera.",
    },
    book: {
      alt: "Ein Code zum Scannen, für das Handy als Buch",
      last: "Jetzt ist das Handy das Zauberbuch.",
    },
    photos: {
      alt: "Ein Code zum Scannen, für das Handy, das die Fotos macht",
      last: "Tippe für jedes Foto auf den grünen Knopf.",
    },
    here: "✓ Ein Handy ist da.",
    help: {
      title: "Das Handy kommt nicht an?",
      network: [
        "Das Handy muss im *selben WLAN* sein wie dieser Computer. Ein Gastnetz trennt sie, und mobile Daten auch.",
        "Schalte auf beiden jedes *VPN* aus.",
      ],
      firewall: (system, port) =>
        `Vielleicht ist die Firewall dieses Computers zu. ${FIREWALLS[system] ?? `Gib in ihren Einstellungen *Port ${port}* frei.`}`,
      otherAddress: "Oder scanne einen Code für eine andere Adresse dieses Computers:",
      address: (ip, adapter) => `${ip}, ${adapter}`,
    },
  },
  lens: {
    refused: (system) =>
      `Der Browser darf die Kamera nicht benutzen. Erlaube es mit dem Zeichen neben der Adresse dieser Seite und versuch es noch einmal.${CAMERA_PRIVACY[system] ?? ""}`,
    missing: (name) =>
      name
        ? `Der Browser findet ${quoted(name)} nicht. Schließ sie an oder wähle unter „Aufbau“ eine andere.`
        : "Der Browser findet keine Kamera. Schließ eine an oder nimm ein Handy.",
    busy: (name) =>
      `Der Browser kann ${name ? quoted(name) : "die Kamera"} nicht öffnen. Schließ andere Programme, die sie benutzen.`,
  },
  voices: {
    share: (had, all) => `Ich hole die Stimmen${all ? `: ${Math.floor((100 * had) / all)} %` : " …"}`,
    fetching: (had, all) =>
      `Ich hole die eigenen Stimmen des Buchs, nur dieses eine Mal${all ? `: ${megabytes(had)} von ${megabytes(all)} MB` : " …"}`,
    loading: "Das Buch räuspert sich …",
    missing: "Dem Buch fehlen seine Stimmen",
    fault: (why) => told(why),
    meanwhile: {
      system: "Ihr könnt schon spielen, mit der Stimme des Computers.",
      none: "Ihr könnt schon spielen und lesen, was das Buch sagt.",
    },
  },
  speakers: {
    label: "Das Buch spricht über",
    loading: "Ich suche Lautsprecher …",
    usual: "Den, den der Computer benutzt",
    absent: (name) => `${name} (nicht angeschlossen)`,
  },
  checkUp: {
    running: "Ich prüfe …",
    summary: (amiss) =>
      ["Alles geht.", "Eine Sache stimmt nicht."][amiss] ?? `${amiss} Sachen stimmen nicht.`,
    title: (name, ok) => (ok ? `✓ ${name}` : `✗ ${name}`),
    mend: "Was tun? ",
    checks: {
      python: "Das Programm",
      pictures: "Bilder lesen",
      camera: "Die Kamera",
      board: "Der Spielplan",
      speaker: "Der Lautsprecher",
      voice: "Die Stimme des Buchs",
      pad: "Ziffernblock oder Gamepad",
      disk: "Spiele speichern",
    },
  },
  company: {
    name: "Name",
    nameOf: (colour) => `Name von ${pawn(colour)}`,
    playedBy: (colour) => `${pawn(colour)} wird gespielt von`,
    levels: { "": "Ein Mensch", easy: "Das Buch, leicht", hard: "Das Buch, schwer" },
    talkative: "Das Buch redet",
    howTalkative: { quiet: "Nur das Nötige", normal: "Ab und zu", chatty: "Viel" },
    music: "Leise Musik",
    scary: "Grimelda ist",
    howScary: { kind: "Lieb und albern", normal: "Frech", spooky: "Gruselig" },
  },
  play: {
    hint: "Tipp",
    pause: "Pause",
    undo: "Zurücknehmen",
    again: "Noch ein Spiel",
    rewind: "Das wilde Drücken zurücknehmen",
  },
  rules: { loading: "Ich hole die Regeln …" },
  leaving: {
    question: "Euer Spiel ist noch nicht zu Ende. Es bleibt im Regal, und ihr könnt es später weiterspielen.",
    stay: "Weiterspielen",
    leave: "Ins Regal damit und neu anfangen",
  },
  shelf: {
    loading: "Ich hole die Spiele …",
    empty: "Im Regal steht noch kein Spiel.",
    noMatch: "Zu diesen Wörtern passt kein Spiel.",
    date: (date) => DATES.format(date),
    unfinished: "Nicht zu Ende gespielt.",
    current: "Wird gerade gespielt.",
    won: "Gewonnen.",
    wonBy: (name) => `${name} hat gewonnen.`,
    goOn: "Weiterspielen",
    open: "Öffnen",
    unknown: "Diese Version von Mazekeeper kennt dieses Spiel nicht. Es bleibt, wie es ist.",
  },
  notice: {
    paused: "Das Spiel macht Pause.",
    goOn: "Weiter",
    lost: (camera, choosing) =>
      `Die Kamera antwortet nicht. Ich warte weiter auf ${quoted(camera)}. Spielt weiter: ${choosing ? "Wählt jeden Zug hier oder mit den Tasten" : "Das Buch glaubt jeder Taste"}.`,
    boardIsRight: "Der Plan stimmt: von hier weiter",
    bookIsWrong: "Das Buch irrt sich: Die Taste zählt",
  },
  book: {
    menu: [
      "Buch irrt",
      "Zurück­nehmen",
      "Tipp",
      "Pause",
      "Laut­stärke",
      "Neues Spiel",
      "Beenden",
      "Wirrwarr zurück",
      "Zurück",
      "Zurück",
    ],
    ways: [
      "Kurzes Spiel",
      "Kinder",
      "Zusammen",
      "Grimelda",
      "Hilfe Rot",
      "Hilfe Gelb",
      "Hilfe Grün",
      "Hilfe Blau",
      "Fertig",
      "Fertig",
    ],
    yes: { "new-game": "Ja, neues Spiel", quit: "Ja, beenden" },
    no: "Zurück",
    speaker: (name) => `${name}: `,
    speakHere: "Von hier sprechen",
    soundStopped:
      "Hier ist der Ton ausgegangen, darum spricht der Computer. Tippe irgendwohin, dann kommt er wieder.",
  },
  past: {
    keep: "Dieses Spiel aufheben",
    forms: { html: "Die Geschichte als Seite", gif: "Als bewegtes Bild", jsonl: "Als Liste der Züge" },
    nothing: "Es gibt noch keine Züge zum Zurückblicken.",
    unseen: "In diesem Spiel habe ich den Plan nicht gesehen.",
    start: "Der Anfang.",
    loading: "Ich hole das Spiel …",
    toShelf: "Zurück zum Regal",
    turn: (number, last) => `Zug ${number} von ${last}.`,
    noReport: "Ich habe noch keinen Spielplan gesehen, darum gibt es nichts zu berichten.",
  },
  photo: {
    take: "Ein Foto machen",
    first: "Fotografiere den ganzen Plan von oben, mit den Figuren darauf.",
    onceMended: "Mach noch eines, sobald es wieder stimmt.",
    eachTurn: "Mach eines nach jedem Schieben und Laufen, und bevor du eine Taste drückst. Jede Seite geht.",
    reading: "Ich lese …",
    alt: "Das Foto, mit den Wegen und Figuren eingezeichnet",
    unread: (file, reason) => `${file}: ${told(reason ?? "")}`,
    read(file, { unsure, pawns, line, note }) {
      const tiles = `${file}: Ich erkenne ${49 - unsure.length} der 49 Plättchen.`;
      const found = `Figuren: ${Object.keys(pawns).map(pawn).join(", ") || "keine"}.`;
      return [tiles, found, line && "Eine Reihe ist halb geschoben.", note && told(note, "")]
        .filter(Boolean)
        .join(" ");
    },
  },
  tags: {
    oops: "Hoppla",
    back: "Zurück",
    push: "Hier schieben",
    walk: "Hierher",
    thenWalk: "Dann hierher",
    turn: "Drehen",
    swap: "Tauschen",
  },
  mend: {
    begin: "Etwas berichtigen",
    tap: "Tippe auf ein Plättchen, um es zu berichtigen.",
    turn: "Plättchen drehen ↻",
    really: "In Wahrheit ist es",
    shapes: { N: "Sackgasse", NS: "Gerade", NE: "Ecke", NES: "Gabelung", NESW: "Kreuzung" },
    whoStands: "Wer steht hier?",
    whoLives: "Wer wohnt hier?",
    nothing: "Nichts, was ich kenne",
    done: "Fertig",
    fewer: (what, colour) => `Weniger ${COUNTED[what]} für ${pawn(colour)}`,
    more: (what, colour) => `Mehr ${COUNTED[what]} für ${pawn(colour)}`,
    count: (what, count) => `${capital(COUNTED[what])}: ${count}`,
    next: { text: "Dran", label: (colour) => `${pawn(colour)} ist dran` },
  },
  maze: {
    whoIsNext: "Wer ist dran?",
    whoPlays: "Wer spielt mit?",
    tapInOrder: "Tippt die Figuren der Reihe nach an, sonst finde ich die Reihenfolge beim Spielen heraus.",
    sitsOut: "spielt nicht mit",
    anyoneMissed: "Habe ich jemanden übersehen?",
    playsToo: (colour) => `${pawn(colour)} spielt auch mit`,
    standPawns:
      "Stellt eure Figuren auf ihre Ecken, ein wenig neben die Punkte. Dann sehe ich, wer mitspielt.",
    unseen: "Hier erscheint das Labyrinth, sobald ich es ganz gesehen habe.",
    reach: "Wohin kann ich laufen?",
    freed: heading("Der Zauberer ist frei!"),
    endings: { everyone: heading("Ihr habt alle gewonnen!"), witch: heading("Diesmal gewinnt Grimelda") },
    ordered: (name) => heading(`${name} ist als Nächstes dran`, "Aber tut erst, was der Zauber verlangt."),
    roundsLeft: (count) => `Noch ${counted(count, "Runde", "Runden")}`,
    looking: heading("Ich suche den Spielplan"),
    listening: heading("Das Buch hört zu", "Es glaubt jeder Taste."),
    blind: heading(
      "Dieses Spiel braucht eine Kamera",
      "Wähle unter „Aufbau“ eine Kamera oder ein anderes Spiel.",
    ),
    pushFor: (name) =>
      heading(`Bitte schiebt für ${name}`, "Am markierten Pfeil, mit dem Plättchen wie gezeigt."),
    walkFor: (name) => heading(`Bitte lauft für ${name}`, "Zum markierten Plättchen."),
    thinking: (name) => heading(`${name} denkt nach`, "Das Buch sagt gleich den Zug an."),
    mayWalk: (name, next) =>
      heading(`${name} darf laufen`, `Dann schiebt ${next} das freie Plättchen hinein.`),
    push: (name, crossed) =>
      heading(
        `${name}, schieb das freie Plättchen hinein`,
        crossed ? "An jedem Pfeil außer dem gesperrten." : "An irgendeinem Pfeil.",
      ),
    tapTile: (name) => `Tippe auf das Plättchen mit ${dat(name)}.`,
    label(pawns) {
      const places = Object.entries(pawns).map(
        ([colour, [r, c]]) => `${pawn(colour)} in Reihe ${r + 1}, Spalte ${c + 1}`,
      );
      return `Das Labyrinth: ${places.join("; ")}`;
    },
    tile([row, column], sides, name, colours = []) {
      const there = [
        `offen nach ${[...sides].map((side) => WAYS[side]).join(", ")}`,
        name,
        ...colours.map(pawn),
      ];
      return `Reihe ${row + 1}, Spalte ${column + 1}: ${there.filter(Boolean).join("; ")}`;
    },
  },
  teach: {
    begin: (count) => `Zeig mir die Bilder (${count} fehlen)`,
    skip: "Es liegt nicht auf dem Plan",
    stop: "Genug für jetzt",
    anyPicture: "Jedes Bild kann diese Rolle spielen.",
    ownName: "Wir nennen es",
  },
  seek: {
    label: "Einen Schatz zeigen",
    offer: "Den Schatz zeigen für",
    tap: (name) => `Tippe auf das Plättchen mit dem nächsten Schatz von ${name}.`,
    onSpare: "Er ist auf dem freien Plättchen",
    neverMind: "Lieber nicht",
  },
  classic: {
    choice: choice("Klassische Schatzsuche", "Ich passe auf das Labyrinth auf und zähle die Schätze"),
    whichPicture: "Welches Bild ist das?",
    found: (count, needed) => `${count} von ${needed} gefunden`,
  },
  ask: {
    questions: { way: "Zeig mir den Weg", legal: "War das erlaubt?" },
    about: {
      way: "Fotografiere den ganzen Plan von oben. Ich finde den Weg mit den wenigsten Zügen.",
      legal: "Mach ein Foto vor dem Zug und eines danach, von einer beliebigen Seite.",
    },
    before: "Foto vorher",
    after: "Foto nachher",
    notKept:
      "Hier erscheint die Antwort. Die Fotos werden nicht gespeichert, und euer Spiel bleibt, wie es ist.",
    flat: "Der Plan auf deinem Foto",
    drawn: "Dein Foto, mit dem Schieben und dem Weg darin",
    taps: [
      "Tippe auf deine Figur.",
      "Tippe jetzt auf deinen Schatz.",
      "Tippe auf einen anderen Schatz, oder auf deine Figur für einen Neuanfang.",
    ],
    spare: "Welches ist das freie Plättchen?",
    closed: "Kam das freie Plättchen gerade bei einem Pfeil heraus? Tippe darauf, denn er ist gesperrt.",
    arrow: (side, line) => `Gesperrt: Pfeil ${WAYS[side]}, Linie ${line}`,
    cell: (row, column, colour) => `Reihe ${row}, Spalte ${column}${colour ? `: ${pawn(colour)}` : ""}`,
    turns: (count) =>
      count ? `Es geht in ${inMoves(count)}, wenn sonst niemand schiebt.` : "Du bist schon da!",
    noWay: "In fünf Zügen führt kein Weg dorthin.",
    guessed: "Ich konnte nicht jedes Plättchen erkennen. Prüfe also den Weg.",
    step: (side, walks) =>
      `Schieb beim gelben Pfeil von ${WAYS[side]} hinein, mit dem Plättchen wie im Bild. ${walks ? "Lauf dann die Linie entlang." : "Bleib stehen."}`,
    legal: "✓ Das war erlaubt.",
    illegal: "Das war nicht erlaubt.",
    unsure: "Das kann ich nicht sagen.",
    walked: (name) => `${name} hat beim Pfeil geschoben und ist die Linie entlanggelaufen.`,
    stayed: "Beim Pfeil wurde geschoben, und niemand ist gelaufen.",
    fouls: {
      reversal: () => "Das Plättchen wurde dort hineingeschoben, wo es gerade herauskam.",
      "no-path": (name) => `Dorthin, wo ${name} jetzt steht, führt kein Weg.`,
      "out-of-turn": (name) => `${name} wurde bewegt, durfte aber nicht laufen.`,
      "tile-turned": () => "Das eingekreiste Plättchen wurde gedreht oder getauscht.",
    },
    doubts: {
      hand: () => "Eine Hand ist im Weg. Macht die Fotos ohne Hände über dem Plan.",
      "no-turn": () => "Zwischen den beiden Fotos sehe ich kein Schieben.",
      "several-turns": () => "Es hat sich mehr verändert als bei einem einzigen Schieben.",
      "which-push": () => "Ich bin nicht sicher, wo geschoben wurde.",
      "unsure-tile": () => "Ein Plättchen sieht anders aus, aber vielleicht irre ich mich.",
      "no-pawn": (name) => `Ich finde ${name} nicht auf beiden Fotos. Fotografiere von weiter oben.`,
      "unsure-pawn": (name) => `Ich bin nicht sicher, wo ${name} steht. Fotografiere von weiter oben.`,
      "unsure-path": (name) => `Ich bin nicht sicher, welchen Weg ${name} genommen hat.`,
    },
  },
  puzzles: {
    choice: choice("Labyrinth-Rätsel", "Für ein Kind, auf dem Plan, wie er gerade liegt"),
    reach: (name, goal, onBoard) =>
      `${name}, erreiche ${goal?.acc ?? goal?.plain ?? (onBoard ? "das markierte Plättchen" : "das freie Plättchen")}`,
    pushes: (fewest, used) =>
      `Es geht in ${inMoves(fewest)}. ${used ? `Du hast ${used}-mal geschoben.` : "Die Burg gibt dir ein anderes Rätsel."}`,
    solved: (count, needed, stars) =>
      `${count} von ${needed} gelöst, ${stars} ${stars === 1 ? "Stern" : "Sterne"}`,
  },
  electronic: {
    ownBox: choice("Das Zauberbuch", "Mit dem elektronischen Labyrinth"),
    classicBox: choice(
      "Das Zauberbuch, mit dem klassischen Spiel",
      "Seine eigenen Bilder spielen die Rollen",
    ),
    kit: choice(
      "Das Zauberbuch zum Ausdrucken",
      "Mit seinen Marken auf dem klassischen Spiel, oder mit eigenem Plan",
    ),
    whatLies: "Was liegt hier?",
    gems: (count, slots) => [`${count} von ${slots}`, " Edelsteinen"],
    has: (name) => (name ? `hat ${acc(name)}` : "hat einen Gegenstand"),
    chestFor: (name) => `für ${acc(name)}`,
    wishes: "Wünsche",
    whoWants: "Wer möchte was?",
    whoWon: "Wer hat gewonnen?",
    favourite: (name) => `${who(name)} zahlt mehr`,
    wants: (name, thing) => `${who(name)} wünscht sich ${acc(thing)}`,
    waits: (name) => `${who(name)} wartet auf eine Truhe`,
  },
  maps: {
    whoPlays: "Wer spielt mit?",
    answers: "Antworten",
    gather: (fewest, watched) =>
      heading(
        "Wer spielt mit?",
        `Mindestens ${fewest}. ${watched ? "Stellt eure Figuren auf den Start, oder wählt" : "Wählt"} eure Farben in der Reihenfolge, in der ihr spielt.`,
      ),
    roll: (name, dice, faces, why) => ({
      title: dice === 1 ? `${name}, wirf einen Würfel` : `${name}, wirf ${dice} Würfel`,
      more: `${why} ${faces.length ? `Bisher: ${faces.join(", ")}.` : "Gib jeden einzeln ein."}`.trim(),
    }),
    typed: (keys) => `Bisher eingegeben: ${keys}`,
    space: ({ kind, label }) => LANDMARKS[kind] ?? `${SPACES[kind] ?? "Feld"} ${label}`.trim(),
    label: (places) => ["Der Plan", ...places.map(([colour, name]) => `${pawn(colour)}: ${name}`)].join(". "),
    standsOn: (colour) => `${pawn(colour)} steht auf`,
    verbs: {
      join: itself,
      leave: itself,
      oldest: itself,
      wield: itself,
      stow: itself,
      calling,
      duel: (name) => `${name} fordern`,
      begin: () => "Anfangen",
      "own-dice": () => "Wir würfeln selbst",
      "book-dice": () => "Wir würfeln selbst",
      face: (face) => `Er zeigt ${face}`,
      take: (face) => `Die ${face} nehmen`,
      pack: () => "Ausrüstung wechseln",
      done: () => "Fertig",
      back: () => "Zurück",
      pass: () => "Nein",
      fight: () => "Kämpfen",
      use: (name) => `Benutzen: ${name}`,
      cast: (name) => `Ausspielen: ${name}`,
      gnome: (name) => `Ausspielen: ${name}`,
      "give-up": (name) => `Bleiben und abgeben: ${name}`,
    },
  },
  runes: {
    choice: choice("Das Runenlabyrinth", "Für 3 bis 6, auf einem Plan zum Ausdrucken"),
    steps: {
      calling: (name) => heading(`${name}, wähle eine Klasse`, "Jede kann etwas besonders gut."),
      junction: (name, watched) =>
        heading(
          `${name}, geh zu einer Kreuzung`,
          watched ? "Zieh deine Figur, oder wähle hier." : "Wähle sie hier.",
        ),
      pack: (name) => heading(`${name}, was legst du an?`, "Ein Gegenstand je Hand, Kopf, Rumpf und Füße."),
      defeat: (name) => heading(`${name}, fliehen oder zahlen?`, "Bleiben kostet einen Gegenstand."),
      duel: (name) =>
        heading(`${name}, ein Duell?`, "Der höhere Wurf gewinnt. Wer verliert, setzt einmal aus."),
    },
    path: (name, why) => heading(`${name}, wähle einen Weg`, why),
    gnome: (name, mover, space) =>
      heading(`${name}, spielst du den frechen Wichtel?`, `${mover} will hierhin: ${space}.`),
    fight: (name, monster, why) => heading(`${name}, ein Kampf: ${monster}`, why),
    why: {
      first: "Der höchste Wurf fängt an.",
      path: (above, bonus) =>
        `Zwei Würfel${signed(bonus)} müssen mehr als ${above} ergeben, sonst geht es den anderen Weg.`,
      fight: (level, bonus) => `Zwei Würfel${signed(bonus)} müssen mehr als Stufe ${level} ergeben.`,
      duel: (rival, bonus, total) =>
        `Duell gegen ${rival}: Zwei Würfel${signed(bonus)} ${total === null ? "zählen" : `müssen mehr als ${total} ergeben`}.`,
    },
    calling,
    callings: {
      mage: ({ mage_bonus }) => `Gegner haben im Duell −${mage_bonus}. Jeder Zauber, kein Metall.`,
      scout: ({ scout_bonus }) => `+${scout_bonus} auf Wegen. Nur kleine Zauber, nichts Schweres.`,
      warrior: ({ warrior_bonus }) => `+${warrior_bonus} gegen Monster. Jede Waffe, kein Zauber.`,
    },
    runes: (safe, needed, carried) => `${safe} von ${needed} sicher, ${carried} in der Hand`,
    strength: ({ fight, path, dazed }) =>
      `Kampf +${fight}, Wege +${path}.${dazed ? " Setzt einmal aus." : ""}`,
    power({ slot, moment, weapon, armour, path }) {
      if (moment === "gnome") return "Schickt jemanden auf den anderen Weg.";
      const gives = [weapon && `Waffe +${weapon}`, armour && `Rüstung +${armour}`, path && `Wege +${path}`];
      return `${SLOTS[slot] ?? "Einmalig"}: ${gives.filter(Boolean).join(", ") || "kein Bonus"}.`;
    },
    held: ({ wielded, suits, slot }) =>
      wielded ? "Angelegt." : suits ? (slot ? "Im Rucksack." : "") : "Nichts für deine Klasse.",
  },
  phantom: {
    choice: choice("Das Phantom", "Für 2 bis 6, auf einem Plan zum Ausdrucken"),
    oldest: heading("Wer ist am ältesten?", "Wer am ältesten ist, beginnt die erste Runde."),
    rollWhite: (name) => heading(`${name}, wirf den weißen Würfel`, "Er bewegt das Phantom."),
    rollBlack: "Die schwarzen: Jeder nimmt sich einen und zieht so weit.",
    face: "Er zeigt das Phantom",
    steps: {
      die: (name, { dice }) =>
        heading(`${name}, nimm einen Würfel`, `So weit ziehst du dann. Es gibt: ${dice.join(", ")}.`),
      walk: (name, view, watched) =>
        heading(
          `${name}, geh ${steps(view.steps)}`,
          watched ? "Zieh deine Figur, oder tippe auf ihr Ziel." : "Tippe auf dein Ziel.",
        ),
      haunt: (name, view) =>
        heading(`${name}, zieh das Phantom ${steps(view.steps)}`, "Es darf über und auf Mauern."),
      vanish: (name) =>
        heading(
          `${name}, stell das Phantom in einen leeren Raum`,
          "Dann wird der weiße Würfel noch einmal geworfen.",
        ),
    },
    power: ({ spell, steps: more }) =>
      SPELLS[spell] ?? `Geh ${steps(Math.abs(more))} ${more > 0 ? "mehr" : "weniger"}.`,
    idle: "Das würde jetzt nichts bewirken.",
    roses: (count, needed) => [`${count} von ${needed}`, " Rosen"],
    violin: "Geige",
    leads: "Beginnt die Runde.",
    newRound: { text: "Beginnt", label: (colour) => `Eine neue Runde, die ${pawn(colour)} beginnt` },
  },
  log: {
    label: "Was zuletzt geschah",
    somebody: "Jemand",
    events: {
      shift: ({ player, arrow }) => `${player} schiebt von ${WAYS[arrow[0]]}.`,
      treasure: ({ player, object }) => `${player} findet ${object ? acc(object) : "einen Schatz"}.`,
      puzzle: ({ pushes }) => `Ein neues Rätsel, in ${inMoves(pushes)}.`,
      "puzzle-solved": ({ player, star }) =>
        `${player} ist angekommen${star ? " und bekommt einen Stern" : ""}.`,
      wish: ({ dweller, object }) => `${who(dweller)} wünscht sich ${acc(object)}.`,
      chest: ({ player, owner }) => `${player} bekommt eine Truhe für ${acc(owner)}.`,
      reward: ({ player, gems: count }) => `${player} bekommt ${gems(count)}.`,
      bonus: ({ player, bonus }) => `${player} darf noch einmal ${bonus === "walk" ? "laufen" : "ziehen"}.`,
      "key-full": ({ player }) => `${player} hat einen vollen Schlüssel.`,
      "picked-up": ({ player, object }) => `${player} hebt ${object ? acc(object) : "einen Gegenstand"} auf.`,
      "gems-taken": ({ player, gems: count }) => `${player} hebt ${gems(count)} auf.`,
      order: ({ by, order, player, rival, dweller, gems: count }) =>
        `${who(by)}: ${
          {
            help: `${player} bekommt ${gems(count)}`,
            bags: "Legt auf jedes Säckchen einen Edelstein",
            dungeon: `Legt ${gems(count)} ins Verlies`,
            steal: `${player} muss ${gems(count)} abgeben`,
            banish: `${player} muss ins Verlies`,
            swap: `${player} und ${rival} tauschen die Plätze`,
            home: `${player} muss nach Hause`,
            middle: `${player} muss in die Mitte`,
            carousel: "Jeder nimmt den Platz des Nächsten",
            carpet: `${player} fliegt zu ${dweller && dat(dweller)}`,
            push: "Schiebt einmal für mich",
            turn: "Dreht ein Plättchen für mich",
            "carry-off": `Tauscht ${dweller && acc(dweller)} gegen das freie Plättchen`,
            bar: "Ein Pfeil ist eine Runde lang gesperrt",
            shower: `Jeder bekommt ${gems(count)}`,
            toll: `Jeder muss ${gems(count)} abgeben`,
            share: `${rival} gibt ${gems(count)} an ${player}`,
            "pass-on": `${rival} gibt ${gems(count)} an ${player} weiter`,
            muddle: "Zwei Wünsche sind vertauscht",
            favour: `${dweller && who(dweller)} zahlt ${gems(count)} mehr`,
          }[order]
        }.`,
      "order-done": () => "Der Befehl ist ausgeführt.",
      clock: ({ count }) => `Noch ${counted(count, "Runde", "Runden")}.`,
      crowned: ({ player }) => `Es war ${player}.`,
      won: ({ player }) => `${player} gewinnt!`,
      calling: (facts) => `${facts.player} ist ${calling(facts.calling)}.`,
      "first-roll": ({ player }) => `${player} würfelt um den Anfang.`,
      tie: () => "Gleichstand.",
      begins: ({ player }) => `${player} fängt an.`,
      skipped: ({ player }) => `${player} setzt aus.`,
      "path-roll": ({ player, sum, found }) =>
        `${sum}: ${player} ${found ? "findet den Weg" : "verläuft sich"}.`,
      gnome: ({ player, rival }) => `${player} schickt ${rival} auf den anderen Weg.`,
      sent: ({ player, to }) => `${player} kommt an: ${to}.`,
      monster: ({ player, card, level }) => `Vor ${player} steht ${card}, Stufe ${level}.`,
      "fight-roll": ({ sum, level }) => `${sum}, gegen Stufe ${level}.`,
      victory: ({ player }) => `${player} gewinnt den Kampf.`,
      beaten: ({ player }) => `${player} verliert den Kampf.`,
      fled: ({ player }) => `${player} flieht in die Mitte.`,
      "duel-roll": ({ player, sum }) => `${sum} für ${player} im Duell.`,
      "duel-won": ({ player, rival }) => `${player} gewinnt das Duell, und ${rival} setzt aus.`,
      item: ({ player, card }) => `${player} findet: ${card}.`,
      used: ({ player, card }) => `${player} benutzt: ${card}.`,
      "item-lost": ({ player, card }) => `${player} bleibt und verliert: ${card}.`,
      "runes-taken": (facts) => `${facts.player} nimmt ${runes(facts.runes)}.`,
      "runes-dropped": (facts) => `${facts.player} lässt ${runes(facts.runes)} liegen.`,
      banked: (facts) => `${facts.player} bringt ${runes(facts.runes)} in Sicherheit.`,
      "runes-return": (facts) => `Legt ${runes(facts.runes)} zurück.`,
      "black-roll": ({ player }) => `${player} wirft die schwarzen Würfel.`,
      "die-taken": ({ player, face }) => `${player} nimmt die ${face}.`,
      "white-roll": ({ face }) => `Der weiße Würfel zeigt ${face === "phantom" ? "das Phantom" : face}.`,
      blocked: ({ player }) => `${player} kann nicht ziehen.`,
      tile: ({ player, under }) =>
        `${player} dreht ein Plättchen um${under === "dust" ? ": nur Staub" : ""}.`,
      rose: ({ player }) => `${player} findet eine Rose.`,
      violin: ({ player }) => `${player} findet eine Geige.`,
      equipped: ({ player }) => `${player} hat alles und darf ins Versteck.`,
      "magic-card": ({ player, card }) => `${player} zieht eine Karte: ${card}.`,
      spell: ({ player, card }) => `${player} spielt: ${card}.`,
      fizzled: () => "Nichts geschieht.",
      "rose-stolen": ({ player, rival }) => `${player} nimmt ${rival} eine Rose weg.`,
      scented: ({ to }) => `Hier duftet eine Rose: ${to}.`,
      banished: () => "Das Phantom flieht auf sein Startfeld.",
    },
  },
};
