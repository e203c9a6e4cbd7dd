// All that the page says, in French, translated by a model. en.js describes the shape.
import { capital } from "../draw.js";
import { TOLD } from "./fr-told.js";
import { teller } from "./told.js";

/** @type {(title: string, more?: string) => { title: string, more: string }} */
const heading = (title, more = "") => ({ title, more });
/** @type {(title: string, about: string) => Omit<Choice, "picture">} */
const choice = (title, about) => ({ title, about });
const itself = (/** @type {string} */ name) => name;
/** @type {(count: number, one: string, many?: string) => string} */
const counted = (count, one, many = `${one}s`) => `${count} ${count < 2 ? one : many}`;
const gems = (/** @type {number} */ count) => counted(count, "gemme");
const rounds = (/** @type {number} */ count) => counted(count, "tour de table", "tours de table");
const runes = (/** @type {number[]} */ numbers) =>
  `${numbers[1] ? "les runes" : "la rune"} ${numbers.join(", ")}`;
const who = (/** @type {Name} */ name) => capital(name.plain);
const signed = (/** @type {number} */ bonus) => (bonus < 0 ? ` −${-bonus}` : bonus ? ` +${bonus}` : "");

/** @type {Record<string, string>} */
const PAWNS = {
  red: "Rouge",
  yellow: "Jaune",
  green: "Vert",
  blue: "Bleu",
  pink: "Rose",
  turquoise: "Turquoise",
  phantom: "Fantôme",
};
const pawn = (/** @type {string} */ colour) => PAWNS[colour] ?? colour;
/** @type {Record<string, string>} */
const WAYS = { N: "le haut", E: "la droite", S: "le bas", W: "la gauche" };
/** @type {Record<string, string>} */
const COUNTED = {
  carried: "runes en main",
  banked: "runes à l'abri",
  gems: "gemmes",
  treasures: "trésors",
  roses: "roses",
  violins: "violons",
};
/** @type {Record<string, string>} */
const LANDMARKS = { centre: "Le centre", start: "Le départ", end: "La cachette" };
/** @type {Record<string, string>} */
const SPACES = {
  junction: "Carrefour",
  passage: "Passage",
  room: "Salle runique",
  "dead-end": "Impasse",
  chamber: "Salle",
  violin: "Violon",
  wall: "Mur",
};
/** @type {Record<string, string>} */
const CALLINGS = { mage: "Mage", scout: "Éclaireur", warrior: "Guerrier" };
const calling = (/** @type {string} */ name) => CALLINGS[name];
/** @type {Record<string, string>} */
const SLOTS = { hand: "Une main", "both hands": "Deux mains", head: "Tête", torso: "Torse", feet: "Pieds" };
/** @type {Record<string, string>} */
const SPELLS = {
  walls: "Traverse les murs pendant un tour.",
  steal: "Prends une rose à qui en a le plus, s'il en a plus que toi.",
  scent: "Apprends où se cache la rose la plus proche.",
  banish: "Renvoie le Fantôme à son départ.",
};
const inPushes = (/** @type {number} */ count) => `${count} poussée${count > 1 ? "s" : ""}`;
const DATES = new Intl.DateTimeFormat("fr", { dateStyle: "full", timeStyle: "short" });
const DEVICES = {
  camera: "la caméra",
  vision: "ma vue du plateau",
  voice: "la voix du livre",
  speaker: "le haut-parleur",
  pad: "le pavé numérique",
  page: "cette page",
  game: "le jeu",
  disk: "l'enregistrement",
};
/** @type {Record<string, string>} */
const CAMERAS = { phone: "le téléphone", browser: "le navigateur de cet ordinateur" };
/** @type {Record<string, string>} */
const CAMERA_PRIVACY = {
  darwin: " Sinon, autorise le navigateur dans Réglages Système, Confidentialité et sécurité, Caméra.",
  win32: " Sinon, autorise-la dans Paramètres, Confidentialité et sécurité, Caméra.",
};
/** @type {Record<string, string>} */
const FIREWALLS = {
  darwin: "Dans Réglages Système, Réseau, *Coupe-feu*, Options, autorise Mazekeeper (ou Python).",
  win32:
    "Dans Sécurité Windows, choisis *Autoriser une application via le pare-feu*, et coche Mazekeeper (ou Python). Dans les propriétés du Wi-Fi, choisis un réseau *Privé*.",
};
const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);
const quoted = (/** @type {string} */ camera) => CAMERAS[camera] ?? `« ${camera} »`;
const TRYING = "Cette page n'atteint pas le jeu. Rien n'est perdu ; je réessaie…";
const told = teller(TOLD, "Cela n'a pas marché. Le journal, mazekeeper.log, en dit plus.");

/** @type {typeof import("./en.js").default} */
export default {
  html: {
    name: "Mazekeeper",
    pages: "Pages",
    setUp: "Préparer",
    play: "Jouer",
    book: "Livre",
    lookBack: "Revoir",
    ask: "Demander",
    askTheBoard: "Demander au plateau",
    rules: "Règles",
    shelf: "Étagère",
    toCamera: "Caméra",
    printKit: "À imprimer",
    aboutKit: "Le plateau, les pions et tout le reste à découper, en PDF.",
    kitA4: "Pour du A4",
    kitLetter: "Pour du US Letter",
    showBoard: "Montre-moi le plateau",
    preview: "Ce que voit la caméra",
    hasAddress: "Ma caméra a une adresse",
    address: "Adresse",
    addressLike: "http://… ou rtsp://…",
    useAddress: "Utiliser",
    howToProp: "Comment l'installer ?",
    propPicture: "Un téléphone sur une boîte de céréales posée sur deux livres, penché vers le plateau",
    propping:
      "Au moins aussi haut que le plateau est large : une boîte de céréales sur quelques livres suffit. Penche-la jusqu'à voir tout le plateau. Mets la lampe sur le côté. Un portable est bien sur la boîte du jeu.",
    chooseGame: "Choisis le jeu",
    goesOn: "Une partie inachevée reprend où vous l'avez laissée.",
    start: "C'est parti",
    optional: "Si vous voulez",
    company: "Les prénoms, et jouer contre le livre",
    language: "Langue",
    manner: "S'il parle beaucoup, et s'il fait peur",
    ways: "Façons de jouer",
    chronicle: "Ce dont le livre se souvient",
    soundCheck: "Essayer le son",
    invite: "Un téléphone comme livre",
    forget: "Oublier les téléphones",
    loudspeaker: "Quel haut-parleur",
    addToMenu: "Ajouter au menu du bureau",
    toCheckUp: "Vérifier que tout marche",
    checkUp: "Vérification",
    checkAgain: "Vérifier encore",
    backToSetUp: "Retour à Préparer",
    quit: "Quitter",
    quitQuestion: "Quitter Mazekeeper ?",
    aboutQuit: "La partie est gardée, et reprendra la prochaine fois.",
    quitNo: "Continuer",
    quitYes: "Oui, quitter",
    ended: "Mazekeeper est arrêté",
    cells: "Tuiles à corriger",
    targets: "Tuiles à montrer au livre",
    magicBook: "Le livre magique",
    turnByTurn: "La partie, tour par tour",
    earlier: "‹ Avant",
    turn: "Tour",
    later: "Après ›",
    readPhoto: "Lire une photo",
    dropPhoto: "Dépose ici la photo d'un plateau, ou choisis-en une. Elle n'est pas gardée.",
    choosePhoto: "Choisir une photo",
    wrong: "Me suis-je trompé ?",
    aboutReport:
      "Corrige-le sur la page Jouer, puis enregistre un rapport à transmettre. Il contient les dernières minutes du plateau et de son bord, sans aucun prénom.",
    report: "Enregistrer un rapport",
    yourGames: "Vos parties",
    newGame: "Nouvelle partie",
    aboutShelf:
      "Chaque partie est gardée ici. Si l'une a été gagnée par erreur, ouvre-la et choisis Annuler.",
    findGame: "Chercher",
    findGameLike: "Un prénom, un jeu ou un mois",
    older: "Voir les plus anciennes",
    phoneCamera: "Ce téléphone comme caméra",
    lendEye: "Prête-moi ton œil",
    lend: "Utiliser ce téléphone comme caméra",
    lens: "Ce que voit ce téléphone",
    aboutLending:
      "Installe-le en hauteur, avec tout le plateau en vue, et laisse cette page ouverte. Les images ne vont qu'à ton ordinateur.",
    sheet: "Corriger cette tuile",
  },
  status: {
    watching: "◉ Je regarde",
    "waiting-for-hands": "… J'attends de tout voir",
    "cannot-see": "⊘ Je ne vois pas le plateau",
    "no-camera": "⊘ Pas de caméra",
    paused: "‖ En pause",
  },
  crashed(devices) {
    const what = new Intl.ListFormat("fr").format(devices.map((device) => DEVICES[device]));
    return `Il y a eu un problème avec ${what}. Je relance, et rien n'est perdu.`;
  },
  offline: {
    phone: {
      briefly: TRYING,
      long: "Ce téléphone n'atteint toujours pas le jeu. Si Mazekeeper tourne, vérifie le Wi-Fi, ou scanne de nouveau le code de sa page Préparer.",
      refused:
        "Le jeu ne connaît plus ce téléphone. Scanne de nouveau le code de la page Préparer, sur l'ordinateur.",
      ended:
        "Votre partie est gardée. Cette page reviendra toute seule quand Mazekeeper sera lancé sur l'ordinateur.",
    },
    computer: {
      briefly: TRYING,
      long: "Cette page n'atteint toujours pas le jeu. Rien n'est perdu. Relance Mazekeeper.",
      refused: "Le jeu ne connaît pas cette page. Relance Mazekeeper : il en ouvrira une qu'il connaît.",
      ended:
        "Votre partie est gardée. Tu peux fermer cette page, ou la laisser : elle reviendra au prochain lancement.",
    },
  },
  tryAgain: "Réessayer",
  dismiss: "OK",
  told,
  notReached: "Cela n'est pas arrivé jusqu'au jeu. Réessaie.",
  pawn,
  colour: pawn,
  buttons: {
    hand: "Main",
    chest: "Coffre",
    scroll: "Parchemin",
    castle: "Château",
    repeat: "Répéter",
    hint: "Indice",
  },
  list: (names) => names.join(", "),
  won: (name) => heading(`${name} a gagné !`),
  teams: { everyone: "Tout le monde", witch: "Grimelda" },
  ways: {
    adventure: "Aventure",
    later: "Un changement vaudra à partir de la prochaine partie.",
    switches: {
      short: choice("Une partie courte", "Avec moins à ramasser"),
      children: choice("La règle des petits", "Pas besoin de rentrer chez soi"),
      together: choice("Tous ensemble", "Contre Grimelda et son sablier"),
      book_deals: choice("Le livre distribue", "Des cartes secrètes, sur un téléphone ou ici"),
      guests: choice("Grimelda s'en mêle", "Et les habitants aussi"),
    },
    helpFor: (name) => `Aide pour ${name}`,
    levels: ["Aucune", "Un peu", "Davantage", "Beaucoup"],
    unseat: "Redistribuer les couleurs des téléphones",
    unseated: "Chaque téléphone peut de nouveau choisir sa couleur.",
  },
  chronicle: {
    games: (count) =>
      count
        ? `Le livre se souvient de ${counted(count, "partie")}, et de ce qu'il a dit.`
        : "Aucune partie n'a encore été finie.",
    wins: (name, count) => `${name} a gagné ${counted(count, "partie")}.`,
    forget: "Tout oublier",
    question: "Le livre reprendra à la première aventure, et réexpliquera les règles. L'étagère est gardée.",
    keep: "Garder",
    really: "Oui, oublier",
    forgotten: "Le livre a tout oublié.",
  },
  cards: {
    hold: "Garde le doigt sur ta couleur pour voir ta carte :",
    whose: "À qui est ce téléphone ?",
    of: (name) => `La carte secrète de ${name}`,
    none: "Tous trouvés",
  },
  setUp: {
    usePhone: "Un téléphone comme caméra",
    usePhotos: "Pas de support ? Une photo par tour",
    useBrowser: "La caméra de cet ordinateur, par le navigateur",
    whichCamera: "Quelle caméra",
    trying: "J'essaie cette adresse…",
    needsCamera: "Pour cela, il me faut une caméra",
    inMenu: "Mazekeeper est maintenant dans le menu du bureau.",
    noCamera: "Jouer sans caméra",
    whoStarts: "Qui commence ?",
    youngest: "Le plus jeune.",
    back: "Retour à la partie",
    silent: (why) => `Cet ordinateur est muet. ${told(why, "")} Sur la page Livre, choisis « Parler d'ici ».`,
    padWorks: (name) => `✓ C'était ${name}. Le pavé marche.`,
    tryPad:
      "Pour essayer un pavé numérique, appuie sur 1. Garde cette fenêtre devant, pour qu'elle reçoive les touches.",
    onlyTrying: (label) => `Ici, une touche n'est pas un coup. Choisis « ${label} » pour jouer avec le pavé.`,
    forgotten: "Les téléphones sont oubliés. Pour en réutiliser un, scanne un nouveau code.",
  },
  aim: {
    waiting: (camera, fault) =>
      fault && !CAMERAS[camera] ? told(fault) : `J'attends une image. Caméra : ${quoted(camera)}…`,
    tapAgain:
      "Le téléphone a déjà servi de caméra ? Alors choisis « Caméra » dessus, et touche de nouveau le bouton vert.",
    drag: "S'il est là et que je le rate, tire les quatre points sur les coins des tuiles.",
    noCamera: "Pas encore de caméra. Un téléphone suffit, ou vous pouvez jouer sans.",
    seen: "✓ Je vois le plateau.",
    corner: (number) => `Coin ${number} du plateau ; les flèches du clavier le déplacent`,
    advice: {
      dark: "Il fait trop sombre. Allume une lampe.",
      aim: "Dirige la caméra vers tout le plateau.",
      markers: "Dirige la caméra vers tout le plateau imprimé, avec les repères carrés de son bord.",
      "cut-off": "Un coin sort de l'image. Recule un peu la caméra.",
      closer: "Le plateau est petit. Rapproche la caméra.",
      low: "Cela marche. Pour mieux voir, pose le portable sur la boîte du jeu, l'écran penché en avant.",
      steep: "La caméra est trop basse. Pose-la sur la boîte ou sur des livres, près du plateau.",
      "small-board": "Ce plateau a 5 × 5 tuiles, comme le Junior et le 3D. Je ne sais suivre que 7 × 7.",
      focus: "L'image est floue. Essuie l'objectif, ou recule jusqu'à ce qu'elle soit nette.",
      glare: "La lampe se reflète sur le plateau. Mets-la sur le côté.",
    },
  },
  phone: {
    steps: [
      "Avec le téléphone sur le même Wi-Fi, scanne ce code.",
      "Il prévient que la page n'est pas privée. C'est seulement parce qu'elle vient de ton propre ordinateur.",
      "iPhone : *Afficher les détails*, puis *visiter ce site web*. Android : *Paramètres avancés*, puis *Continuer*.",
    ],
    camera: {
      alt: "Un code à scanner, pour le téléphone comme caméra",
      last: "Touche le bouton vert, et autorise la caméra.",
    },
    book: {
      alt: "Un code à scanner, pour le téléphone comme livre",
      last: "Le téléphone est maintenant le livre magique.",
    },
    photos: {
      alt: "Un code à scanner, pour le téléphone qui prend les photos",
      last: "Touchez le bouton vert pour chaque photo.",
    },
    here: "✓ Un téléphone est arrivé.",
    help: {
      title: "Le téléphone n'y arrive pas ?",
      network: [
        "Mets le téléphone sur le *même Wi-Fi* que cet ordinateur. Un réseau invité les sépare, et les données mobiles aussi.",
        "Coupe tout *VPN*, sur les deux.",
      ],
      firewall: (system, port) =>
        `Le pare-feu de cet ordinateur est peut-être fermé. ${FIREWALLS[system] ?? `Dans ses réglages, ouvre le *port ${port}*.`}`,
      otherAddress: "Ou scanne un code pour une autre adresse de cet ordinateur :",
      address: (ip, adapter) => `${ip}, ${adapter}`,
    },
  },
  lens: {
    refused: (system) =>
      `Le navigateur n'a pas le droit d'utiliser la caméra. Autorise-la avec le symbole près de l'adresse de cette page, et réessaie.${CAMERA_PRIVACY[system] ?? ""}`,
    missing: (name) =>
      name
        ? `Le navigateur ne trouve pas ${quoted(name)}. Branche-la, ou choisis-en une autre sur Préparer.`
        : "Le navigateur ne trouve pas de caméra. Branches-en une, ou prends un téléphone.",
    busy: (name) =>
      `Le navigateur ne peut pas ouvrir ${name ? quoted(name) : "la caméra"}. Ferme les programmes qui l'utilisent.`,
  },
  voices: {
    share: (had, all) => `Je télécharge les voix${all ? ` : ${Math.floor((100 * had) / all)} %` : "…"}`,
    fetching: (had, all) =>
      `Je télécharge les voix du livre, une seule fois${all ? ` : ${megabytes(had)} sur ${megabytes(all)} Mo` : "…"}`,
    loading: "Le livre s'éclaircit la gorge…",
    missing: "Les voix du livre manquent",
    fault: (why) => told(why),
    meanwhile: {
      system: "Vous pouvez jouer en attendant, avec la voix de l'ordinateur.",
      none: "Vous pouvez jouer en attendant, et lire ce que dit le livre.",
    },
  },
  speakers: {
    label: "Le livre parle dans",
    loading: "Je cherche des haut-parleurs…",
    usual: "Celui de l'ordinateur",
    absent: (name) => `${name} (débranché)`,
  },
  checkUp: {
    running: "Je vérifie…",
    summary: (amiss) =>
      ["Tout marche.", "Une chose est à revoir."][amiss] ?? `${amiss} choses sont à revoir.`,
    title: (name, ok) => (ok ? `✓ ${name}` : `✗ ${name}`),
    mend: "Que faire : ",
    checks: {
      python: "Le programme",
      pictures: "La lecture des images",
      camera: "La caméra",
      board: "Le plateau",
      speaker: "Le haut-parleur",
      voice: "La voix du livre",
      pad: "Le pavé numérique ou la manette",
      disk: "L'enregistrement des parties",
    },
  },
  company: {
    name: "Prénom",
    nameOf: (colour) => `Prénom de ${pawn(colour)}`,
    playedBy: (colour) => `${pawn(colour)} est joué par`,
    levels: { "": "Une personne", easy: "Le livre, facile", hard: "Le livre, difficile" },
    talkative: "Le livre parle",
    howTalkative: { quiet: "Seulement s'il le faut", normal: "De temps en temps", chatty: "Beaucoup" },
    music: "Musique douce",
    scary: "Grimelda est",
    howScary: { kind: "Gentille et drôle", normal: "Vilaine", spooky: "Effrayante" },
  },
  play: {
    hint: "Indice",
    pause: "Pause",
    undo: "Annuler",
    again: "Rejouer",
    rewind: "Annuler tous les appuis en pagaille",
  },
  rules: { loading: "Je cherche les règles…" },
  leaving: {
    question: "La partie en cours n'est pas finie. Elle reste sur l'étagère, pour la reprendre plus tard.",
    stay: "Continuer",
    leave: "La ranger et recommencer",
  },
  shelf: {
    loading: "Je cherche les parties…",
    empty: "Il n'y a pas encore de partie sur l'étagère.",
    noMatch: "Aucune partie ne correspond à ces mots.",
    date: (date) => DATES.format(date),
    unfinished: "Inachevée.",
    current: "En cours.",
    won: "Gagnée.",
    wonBy: (name) => `${name} a gagné.`,
    goOn: "Reprendre",
    open: "Ouvrir",
    unknown: "Cette version de Mazekeeper ne connaît pas ce jeu. La partie est gardée telle quelle.",
  },
  notice: {
    paused: "La partie est en pause.",
    goOn: "Reprendre",
    lost(camera, choosing) {
      const meanwhile = choosing
        ? "choisissez chaque coup ici, ou tapez-le"
        : "le livre croit toutes les touches";
      return `La caméra ne répond pas. Je cherche toujours ${quoted(camera)}. Continuez : ${meanwhile}.`;
    },
    boardIsRight: "Le plateau est juste : on repart d'ici",
    bookIsWrong: "Le livre se trompe : compter cette touche",
  },
  book: {
    menu: [
      "Il se trompe",
      "Annuler",
      "Indice",
      "Pause",
      "Volume",
      "Nouvelle partie",
      "Quitter",
      "Annuler la pagaille",
      "Retour",
      "Retour",
    ],
    ways: [
      "Partie courte",
      "Petits",
      "Ensemble",
      "Grimelda",
      "Aide Rouge",
      "Aide Jaune",
      "Aide Vert",
      "Aide Bleu",
      "Prêt",
      "Prêt",
    ],
    yes: { "new-game": "Oui, nouvelle partie", quit: "Oui, quitter" },
    no: "Retour",
    speaker: (name) => `${name} : `,
    speakHere: "Parler d'ici",
    soundStopped: "Le son s'est arrêté ici, alors l'ordinateur parle. Touche l'écran pour le retrouver.",
  },
  past: {
    keep: "Garder cette partie",
    forms: { html: "Son histoire, en une page", gif: "En image animée", jsonl: "En liste de coups" },
    nothing: "Il n'y a aucun tour à revoir.",
    unseen: "Je n'ai pas vu le plateau dans cette partie.",
    start: "Le début.",
    loading: "Je cherche la partie…",
    toShelf: "Retour à l'étagère",
    turn: (number, last) => `Tour ${number} sur ${last}.`,
    noReport: "Je n'ai pas encore vu de plateau, il n'y a donc rien à signaler.",
  },
  photo: {
    take: "Prendre une photo",
    first: "Photographiez tout le plateau, de haut, avec les pions dessus.",
    onceMended: "Reprenez-en une quand tout est remis en place.",
    eachTurn:
      "Prenez-en une après chaque poussée et sa marche, et avant d'appuyer sur un bouton. De n'importe quel côté.",
    reading: "Je lis…",
    alt: "La photo, avec les chemins et les pions dessinés",
    unread: (file, reason) => `${file} : ${told(reason ?? "")}`,
    read(file, { unsure, pawns, line, note }) {
      const tiles = `${file} : je distingue ${49 - unsure.length} tuiles sur 49.`;
      const found = `Pions : ${Object.keys(pawns).map(pawn).join(", ") || "aucun"}.`;
      return [tiles, found, line && "Une rangée est à moitié poussée.", note && told(note, "")]
        .filter(Boolean)
        .join(" ");
    },
  },
  tags: {
    oops: "Oups",
    back: "Reviens",
    push: "Pousse ici",
    walk: "Va ici",
    thenWalk: "Puis va ici",
    turn: "Tourne-la",
    swap: "Échange-la",
  },
  mend: {
    begin: "Corriger",
    tap: "Touche une tuile du plateau pour la corriger.",
    turn: "Tourner cette tuile ↻",
    really: "En fait, c'est",
    shapes: { N: "Impasse", NS: "Ligne droite", NE: "Virage", NES: "Fourche", NESW: "Croisement" },
    whoStands: "Qui est ici ?",
    whoLives: "Qui habite ici ?",
    nothing: "Rien que je connaisse",
    done: "Terminé",
    fewer: (what, colour) => `Moins de ${COUNTED[what] ?? what} pour ${pawn(colour)}`,
    more: (what, colour) => `Plus de ${COUNTED[what] ?? what} pour ${pawn(colour)}`,
    count: (what, count) => `${capital(COUNTED[what] ?? what)} : ${count}`,
    next: { text: "À toi", label: (colour) => `C'est à ${pawn(colour)}` },
  },
  maze: {
    whoIsNext: "À qui le tour ?",
    whoPlays: "Qui joue ?",
    tapInOrder: "Touchez les pions dans l'ordre du jeu, sinon je le devinerai en cours de partie.",
    sitsOut: "ne joue pas",
    anyoneMissed: "Ai-je oublié quelqu'un ?",
    playsToo: (colour) => `${pawn(colour)} joue aussi`,
    standPawns: "Posez vos pions sur leurs coins, un peu à côté des ronds, et je trouverai les joueurs.",
    unseen: "Le labyrinthe s'affiche ici dès que je l'ai vu en entier.",
    reach: "Où puis-je aller ?",
    freed: heading("Le magicien est libre !"),
    endings: { everyone: heading("Vous avez tous gagné !"), witch: heading("Cette fois, Grimelda a gagné") },
    ordered: (name) => heading(`${name} jouera ensuite`, "Mais d'abord, obéissez au sort."),
    roundsLeft: (count) => `Encore ${rounds(count)}`,
    looking: heading("Je cherche le plateau"),
    listening: heading("Le livre écoute", "Il croit toutes les touches."),
    blind: heading("Ce jeu a besoin d'une caméra", "Sur Préparer, choisis une caméra ou un autre jeu."),
    pushFor: (name) =>
      heading(`Pousse pour ${name}`, "À la flèche marquée, avec la tuile comme sur l'image."),
    walkFor: (name) => heading(`Marche pour ${name}`, "Jusqu'à la tuile marquée."),
    thinking: (name) => heading(`${name} réfléchit`, "Le livre va annoncer son coup."),
    mayWalk: (name, next) => heading(`${name} peut marcher`, `Puis ${next} pousse la tuile libre.`),
    push: (name, crossed) =>
      heading(
        `${name}, pousse la tuile libre`,
        crossed ? "À une flèche qui n'est pas barrée." : "À n'importe quelle flèche.",
      ),
    tapTile: (name) => `Touche la tuile avec ${name.plain}.`,
    label(pawns) {
      const places = Object.entries(pawns).map(
        ([colour, [r, c]]) => `${pawn(colour)} en rangée ${r + 1}, colonne ${c + 1}`,
      );
      return `Le labyrinthe : ${places.join("; ")}`;
    },
    tile([row, column], sides, name, colours = []) {
      const there = [
        `ouverte vers ${[...sides].map((side) => WAYS[side]).join(", ")}`,
        name,
        ...colours.map(pawn),
      ];
      return `Rangée ${row + 1}, colonne ${column + 1} : ${there.filter(Boolean).join("; ")}`;
    },
  },
  teach: {
    begin: (count) => `Apprends-moi les images (il en manque ${count})`,
    skip: "Pas sur le plateau",
    stop: "Assez pour l'instant",
    anyPicture: "N'importe quelle image peut jouer ce rôle.",
    ownName: "Nous l'appelons",
  },
  seek: {
    label: "Montrer un trésor",
    offer: "Montrer le trésor de",
    tap: (name) => `Touche la tuile du prochain trésor de ${name}.`,
    onSpare: "Il est sur la tuile libre",
    neverMind: "Tant pis",
  },
  classic: {
    choice: choice("La chasse au trésor classique", "Je surveille le labyrinthe et je compte les trésors"),
    whichPicture: "Quelle est cette image ?",
    found: (count, needed) => `${count} sur ${needed}`,
  },
  ask: {
    questions: { way: "Montre-moi le chemin", legal: "Était-ce permis ?" },
    about: {
      way: "Photographie tout le plateau, de haut. Je trouverai le moins de poussées possible.",
      legal: "Prends une photo avant le tour et une après, de n'importe quel côté.",
    },
    before: "Photo avant",
    after: "Photo après",
    notKept: "La réponse s'affiche ici. Les photos ne sont pas enregistrées, et la partie ne change pas.",
    flat: "Le plateau de ta photo",
    drawn: "Ta photo, avec la poussée et la marche dessinées",
    taps: [
      "Touche ton pion.",
      "Maintenant, touche ton trésor.",
      "Touche un autre trésor, ou ton pion pour recommencer.",
    ],
    spare: "Quelle est la tuile libre ?",
    closed: "La tuile libre vient de sortir à une flèche ? Touche celle-là, car elle est fermée.",
    arrow: (side, line) => `Fermée : flèche vers ${WAYS[side]}, ligne ${line}`,
    cell: (row, column, colour) => `Rangée ${row}, colonne ${column}${colour ? ` : ${pawn(colour)}` : ""}`,
    turns: (count) =>
      count ? `Il faut ${inPushes(count)}, si personne d'autre ne pousse.` : "Tu y es déjà !",
    noWay: "Aucun chemin n'y mène en cinq poussées.",
    guessed: "Je n'ai pas reconnu toutes les tuiles, alors vérifie le chemin.",
    step: (side, walks) =>
      `Pousse à la flèche jaune, depuis ${WAYS[side]}, avec la tuile comme sur l'image. ${walks ? "Puis suis la ligne." : "Reste où tu es."}`,
    legal: "✓ C'était permis.",
    illegal: "Ce n'était pas permis.",
    unsure: "Je ne peux pas le dire.",
    walked: (name) => `${name} a poussé à la flèche, puis a suivi la ligne.`,
    stayed: "La tuile est entrée à la flèche, et personne n'a marché.",
    fouls: {
      reversal: () => "La tuile est rentrée là où elle venait de sortir.",
      "no-path": (name) => `Aucun chemin ne mène là où se trouve ${name}.`,
      "out-of-turn": (name) => `${name} a bougé, alors que ce n'était pas à son tour de marcher.`,
      "tile-turned": () => "La tuile entourée a été tournée ou échangée.",
    },
    doubts: {
      hand: () => "Une main gêne. Prends les photos sans main sur le plateau.",
      "no-turn": () => "Je ne vois aucune poussée entre les deux photos.",
      "several-turns": () => "Il y a plus de changements qu'une seule poussée n'en ferait.",
      "which-push": () => "Je ne sais pas bien quelle poussée a été faite.",
      "unsure-tile": () => "Une tuile semble différente, mais je me trompe peut-être.",
      "no-pawn": (name) => `Je ne trouve pas ${name} sur les deux photos. Prends-les de plus haut.`,
      "unsure-pawn": (name) => `Je ne sais pas bien où se trouve ${name}. Prends les photos de plus haut.`,
      "unsure-path": (name) => `Je ne sais pas bien quel chemin ${name} a pris.`,
    },
  },
  puzzles: {
    choice: choice("Les énigmes du labyrinthe", "Pour un enfant, sur le plateau tel qu'il est"),
    reach: (name, goal, onBoard) =>
      `${name}, rejoins ${goal?.plain ?? (onBoard ? "la tuile marquée" : "la tuile libre")}`,
    pushes: (fewest, used) =>
      `C'est possible en ${inPushes(fewest)}. ${used ? `Tu en as fait ${used}.` : "Le château donne une autre énigme."}`,
    solved: (count, needed, stars) => `${count} sur ${needed}, ${stars} étoile${stars > 1 ? "s" : ""}`,
  },
  electronic: {
    ownBox: choice("Le livre magique", "Avec la boîte du Labyrinthe électronique"),
    classicBox: choice("Le livre magique, sur le jeu classique", "Ses propres images jouent les rôles"),
    kit: choice("Le livre magique à imprimer", "Ses jetons sur le jeu classique, ou son propre plateau"),
    whatLies: "Qu'y a-t-il ici ?",
    gems: (count, slots) => [`${count} sur ${slots}`, " gemmes"],
    has: (name) => (name ? `a ${name.plain}` : "a un objet"),
    chestFor: (name) => `pour ${name.plain}`,
    wishes: "Souhaits",
    whoWants: "Qui veut quoi ?",
    whoWon: "Qui a gagné ?",
    favourite: (name) => `${who(name)} paie davantage`,
    wants: (name, thing) => `${who(name)} veut ${thing.plain}`,
    waits: (name) => `${who(name)} attend un coffre`,
  },
  maps: {
    whoPlays: "Qui joue ?",
    answers: "Réponses",
    gather: (fewest, watched) =>
      heading(
        "Qui joue ?",
        `Au moins ${fewest}. ${watched ? "Posez vos pions au départ, ou choisissez" : "Choisissez"} vos couleurs dans l'ordre du jeu.`,
      ),
    roll: (name, dice, faces, why) => ({
      title: dice === 1 ? `${name}, lance un dé` : `${name}, lance ${dice} dés`,
      more: `${why} ${faces.length ? `Pour l'instant : ${faces.join(", ")}.` : "Indique ce que montre chacun."}`.trim(),
    }),
    typed: (keys) => `Déjà tapé : ${keys}`,
    space: ({ kind, label }) => LANDMARKS[kind] ?? `${SPACES[kind] ?? "Case"} ${label}`.trim(),
    label: (places) => ["Le plan", ...places.map(([colour, name]) => `${pawn(colour)} : ${name}`)].join(". "),
    standsOn: (colour) => `Place de ${pawn(colour)}`,
    verbs: {
      join: itself,
      leave: itself,
      oldest: itself,
      wield: itself,
      stow: itself,
      calling,
      duel: (name) => `Défier ${name}`,
      begin: () => "Commencer",
      "own-dice": () => "Nous lançons nos dés",
      "book-dice": () => "Nous lançons nos dés",
      face: (face) => `Le dé fait ${face}`,
      take: (face) => `Prendre le ${face}`,
      pack: () => "Changer d'équipement",
      done: () => "Prêt",
      back: () => "Revenir",
      pass: () => "Non",
      fight: () => "Combattre",
      use: (name) => `Utiliser : ${name}`,
      cast: (name) => `Jouer : ${name}`,
      gnome: (name) => `Jouer : ${name}`,
      "give-up": (name) => `Rester, et perdre : ${name}`,
    },
  },
  runes: {
    choice: choice("Le labyrinthe des runes", "De 3 à 6, sur un plateau à imprimer"),
    steps: {
      calling: (name) => heading(`${name}, choisis une classe`, "Chacune a son point fort."),
      junction: (name, watched) =>
        heading(
          `${name}, va à un carrefour`,
          watched ? "Déplace ton pion, ou choisis ici." : "Choisis-le ici.",
        ),
      pack: (name) =>
        heading(`${name}, ton équipement ?`, "Un objet par main, un pour la tête, le torse et les pieds."),
      defeat: (name) => heading(`${name}, fuir, ou payer pour rester ?`, "Rester coûte un objet."),
      duel: (name) =>
        heading(`${name}, un duel ?`, "Le plus haut lancer gagne, et le perdant passe un tour."),
    },
    gnome: (name, mover, space) =>
      heading(`${name}, jouer le lutin farceur ?`, `${mover} se dirige vers : ${space}.`),
    path: (name, why) => heading(`${name}, choisis un chemin`, why),
    fight: (name, monster, why) => heading(`${name}, combats ${monster}`, why),
    why: {
      first: "Le plus haut lancer commence.",
      path: (above, bonus) =>
        `Deux dés${signed(bonus)} doivent dépasser ${above}, sinon c'est l'autre chemin.`,
      fight: (level, bonus) => `Deux dés${signed(bonus)} doivent dépasser le niveau ${level}.`,
      duel: (rival, bonus, total) =>
        `Duel avec ${rival} : deux dés${signed(bonus)} ${total === null ? "comptent" : `doivent dépasser ${total}`}.`,
    },
    calling,
    callings: {
      mage: ({ mage_bonus }) => `Les rivaux ont −${mage_bonus} en duel. Toute la magie, pas de métal.`,
      scout: ({ scout_bonus }) => `+${scout_bonus} sur les chemins. Petite magie, rien de lourd.`,
      warrior: ({ warrior_bonus }) =>
        `+${warrior_bonus} contre les monstres. Toutes les armes, pas de magie.`,
    },
    runes: (safe, needed, carried) => `${safe} sur ${needed} à l'abri, ${carried} en main`,
    strength: ({ fight, path, dazed }) =>
      `Combat +${fight}, chemins +${path}.${dazed ? " Passe un tour." : ""}`,
    power({ slot, moment, weapon, armour, path }) {
      if (moment === "gnome") return "Envoie un rival sur l'autre chemin.";
      const gives = [weapon && `arme +${weapon}`, armour && `armure +${armour}`, path && `chemins +${path}`];
      return `${SLOTS[slot] ?? "Usage unique"} : ${gives.filter(Boolean).join(", ") || "aucun bonus"}.`;
    },
    held: ({ wielded, suits, slot }) =>
      wielded ? "Équipé." : suits ? (slot ? "Dans le sac." : "") : "Pas pour ta classe.",
  },
  phantom: {
    choice: choice("Das Phantom", "De 2 à 6, sur un plateau à imprimer"),
    oldest: heading("Qui est le plus âgé ?", "Le plus âgé mène la première manche."),
    rollWhite: (name) => heading(`${name}, lance le dé blanc`, "Il déplace le Fantôme."),
    rollBlack: "Les noirs : chacun en prend un, et fait autant de pas.",
    face: "Le dé montre le Fantôme",
    power: ({ spell, steps: more }) =>
      SPELLS[spell] ?? `Fais ${Math.abs(more)} pas de ${more > 0 ? "plus" : "moins"}.`,
    idle: "Elle ne ferait rien maintenant.",
    steps: {
      die: (name, { dice }) =>
        heading(`${name}, prends un dé`, `Tu feras autant de pas. Sur la table : ${dice.join(", ")}.`),
      walk: (name, view, watched) =>
        heading(
          `${name}, fais ${view.steps} pas`,
          watched ? "Déplace ton pion, ou touche son arrivée." : "Touche la case d'arrivée.",
        ),
      haunt: (name, view) =>
        heading(
          `${name}, fais faire ${view.steps} pas au Fantôme`,
          "Il peut traverser les murs, et s'y arrêter.",
        ),
      vanish: (name) =>
        heading(`${name}, mets le Fantôme dans une salle vide`, "Puis on relance le dé blanc."),
    },
    roses: (count, needed) => [`${count} sur ${needed}`, " roses"],
    violin: "Violon",
    leads: "Mène.",
    newRound: { text: "Mène", label: (colour) => `Une nouvelle manche, menée par ${pawn(colour)}` },
  },
  log: {
    label: "Ce qui vient de se passer",
    somebody: "Quelqu'un",
    events: {
      shift: ({ player, arrow }) => `${player} pousse par ${WAYS[arrow[0]]}.`,
      treasure: ({ player, object }) => `${player} trouve ${object?.plain ?? "un trésor"}.`,
      puzzle: ({ pushes }) => `Une nouvelle énigme, en ${inPushes(pushes)}.`,
      "puzzle-solved": ({ player, star }) =>
        `${player} a atteint son but${star ? ", et gagne une étoile" : ""}.`,
      wish: ({ dweller, object }) => `${who(dweller)} souhaite ${object.plain}.`,
      chest: ({ player, owner }) => `${player} reçoit un coffre pour ${owner.plain}.`,
      reward: ({ player, gems: count }) => `${player} reçoit ${gems(count)}.`,
      bonus: ({ player, bonus }) => `${player} peut ${bonus === "walk" ? "marcher encore" : "rejouer"}.`,
      "key-full": ({ player }) => `${player} a une clé pleine.`,
      "picked-up": ({ player, object }) => `${player} ramasse ${object?.plain ?? "un objet"}.`,
      "gems-taken": ({ player, gems: count }) => `${player} ramasse ${gems(count)}.`,
      order: ({ by, order, player, rival, dweller, gems: count }) =>
        `${who(by)} : ${
          {
            help: `${player} reçoit ${gems(count)}`,
            bags: "Posez une gemme sur chaque sac",
            dungeon: `Posez ${gems(count)} dans le cachot`,
            steal: `${player} doit rendre ${gems(count)}`,
            banish: `${player} doit aller au cachot`,
            swap: `${player} et ${rival} échangent leurs places`,
            home: `${player} doit rentrer`,
            middle: `${player} doit aller au milieu`,
            carousel: "Chacun prend la place du suivant",
            carpet: `${player} vole chez ${dweller?.plain}`,
            push: "Poussez une fois pour moi",
            turn: "Tournez une tuile pour moi",
            "carry-off": `Échangez ${dweller?.plain} contre la tuile libre`,
            bar: "Une flèche est fermée pour un tour de table",
            shower: `Chacun reçoit ${gems(count)}`,
            toll: `Chacun doit rendre ${gems(count)}`,
            share: `${rival} donne ${gems(count)} à ${player}`,
            "pass-on": `${rival} passe ${gems(count)} à ${player}`,
            muddle: "Deux souhaits sont échangés",
            favour: `${dweller && who(dweller)} paie ${gems(count)} de plus`,
          }[order]
        }.`,
      "order-done": () => "L'ordre est exécuté.",
      clock: ({ count }) => `Encore ${rounds(count)}.`,
      crowned: ({ player }) => `C'était ${player}.`,
      won: ({ player }) => `${player} gagne !`,
      calling: (facts) => `${facts.player} est ${calling(facts.calling).toLowerCase()}.`,
      "first-roll": ({ player }) => `${player} lance pour commencer.`,
      tie: () => "Égalité.",
      begins: ({ player }) => `${player} commence.`,
      skipped: ({ player }) => `${player} passe un tour.`,
      "path-roll": ({ player, sum, found }) =>
        `${sum} : ${player} ${found ? "trouve le chemin" : "prend l'autre chemin"}.`,
      gnome: ({ player, rival }) => `${player} envoie ${rival} sur l'autre chemin.`,
      sent: ({ player, to }) => `${player} arrive : ${to}.`,
      monster: ({ player, card, level }) => `${player} rencontre ${card}, niveau ${level}.`,
      "fight-roll": ({ sum, level }) => `${sum}, contre le niveau ${level}.`,
      victory: ({ player }) => `${player} gagne le combat.`,
      beaten: ({ player }) => `${player} perd le combat.`,
      fled: ({ player }) => `${player} fuit au centre.`,
      "duel-roll": ({ player, sum }) => `${sum} pour ${player} dans le duel.`,
      "duel-won": ({ player, rival }) => `${player} gagne le duel, et ${rival} passe un tour.`,
      item: ({ player, card }) => `${player} trouve : ${card}.`,
      used: ({ player, card }) => `${player} utilise : ${card}.`,
      "item-lost": ({ player, card }) => `${player} reste, et perd : ${card}.`,
      "runes-taken": (facts) => `${facts.player} prend ${runes(facts.runes)}.`,
      "runes-dropped": (facts) => `${facts.player} lâche ${runes(facts.runes)}.`,
      banked: (facts) => `${facts.player} met ${runes(facts.runes)} à l'abri.`,
      "runes-return": (facts) => `Remettez ${runes(facts.runes)}.`,
      "black-roll": ({ player }) => `${player} lance les dés noirs.`,
      "die-taken": ({ player, face }) => `${player} prend le ${face}.`,
      "white-roll": ({ face }) => `Le dé blanc montre ${face === "phantom" ? "le Fantôme" : face}.`,
      blocked: ({ player }) => `${player} ne peut aller nulle part.`,
      tile: ({ player, under }) =>
        `${player} retourne une tuile${under === "dust" ? " : de la poussière" : ""}.`,
      rose: ({ player }) => `${player} trouve une rose.`,
      violin: ({ player }) => `${player} trouve un violon.`,
      equipped: ({ player }) => `${player} a tout ce qu'il faut pour la cachette.`,
      "magic-card": ({ player, card }) => `${player} pioche une carte : ${card}.`,
      spell: ({ player, card }) => `${player} joue ${card}.`,
      fizzled: () => "Rien ne se passe.",
      "rose-stolen": ({ player, rival }) => `${player} prend une rose à ${rival}.`,
      scented: ({ to }) => `Une rose est ici : ${to}.`,
      banished: () => "Le Fantôme fuit à son départ.",
    },
  },
};
