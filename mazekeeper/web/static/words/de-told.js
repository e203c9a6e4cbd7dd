// The program's faults and mends in German, as told.js takes them.

export const TOLD = {
  // Requests
  "has just moved on":
    "Das Spiel ist gerade weitergegangen, darum wurde nichts geändert. Schau noch einmal hin.",
  "The game is paused, so": "Das Spiel macht Pause, darum wurde nichts geändert. Spielt erst weiter.",
  "cannot be changed here": "Kamera und Spiel lassen sich hier nicht ändern.",
  "only on the computer itself": "Das geht nur am Computer selbst.",
  "too much at once": "Das ist zu viel auf einmal. Warte einen Moment.",
  "larger than the limit": "Das ist zu groß.",
  "Something went wrong in Mazekeeper": "In Mazekeeper ist etwas schiefgegangen. Nichts ist verloren.",
  "Drag Mazekeeper into": "Zieh Mazekeeper in den Ordner „Programme“.",
  // Cameras
  "no picture is coming": "Von der Kamera kommt kein Bild.",
  "none is in use": "Es ist keine gewählt.",
  "Choose one on Set up": "Wähle beim Aufbau eine Webcam, die Kamera dieses Browsers oder ein Handy.",
  "No webcam has that name": "Keine Webcam heißt so.",
  "address starts with": "Die Adresse beginnt mit http:// oder rtsp://, etwa http://192.168.1.23:8080/video.",
  "Nothing answers there":
    "Dort antwortet nichts. Prüfe die Adresse, und ob die Kamera-App im selben Netz läuft.",
  "one viewer at a time":
    "Die App bedient nur einen Zuschauer. Schließ den anderen, vielleicht einen Tab im Browser.",
  "but with no pictures":
    "Dort antwortet etwas, aber ohne Bilder. Nimm die Adresse, die die Kamera für ihr Video nennt.",
  "It wants a user name":
    "Sie verlangt Name und Passwort. Schreib sie in die Adresse: http://name:passwort@…",
  "does not accept this user name": "Sie nimmt diesen Namen und dieses Passwort nicht an.",
  "asks for its password in a way": "Sie fragt das Passwort auf eine Art ab, die Mazekeeper nicht kennt.",
  "No webcam is plugged in": "Es ist keine Webcam angeschlossen.",
  "Plug it in, or choose another": "Schließ sie an oder wähle eine andere.",
  "Check its cable": "Prüfe das Kabel, und ob ein anderes Programm sie benutzt.",
  "Privacy & Security, Camera": "Erlaube sie unter Systemeinstellungen, Datenschutz & Sicherheit, Kamera.",
  "let desktop apps use it":
    "Schließ andere Programme, die sie benutzen. Erlaube sie unter Einstellungen, Datenschutz und Sicherheit, Kamera.",
  "join the video group":
    "Schließ sie an, beende Programme, die sie benutzen, und tritt der Gruppe „video“ bei.",
  // Pictures
  "there is no picture to find it in": "Ohne Bild kann ich ihn nicht suchen.",
  "Mend the camera first": "Bring zuerst die Kamera in Ordnung.",
  "picture is black": "Das Bild ist schwarz. Nimm die Abdeckung von der Linse und erlaube die Kamera.",
  "picture is too dark": "Das Bild ist zu dunkel. Mach eine Lampe an.",
  "No board was found": "Ich finde keinen Spielplan. Zeig ihn ganz, von oben und recht groß.",
  "5 x 5 tiles": "Dieser Plan hat 5 × 5 Plättchen, wie beim Junior und beim 3D. Ich kann nur 7 × 7 folgen.",
  "is off the picture":
    "Ein Teil des Plans ist nicht im Bild. Rück die Kamera zurück oder richte sie auf die Mitte.",
  "is not laid out": "Auf dem Plan fehlen Plättchen. Legt sie alle hin.",
  "Much of the board is hidden": "Viel vom Plan ist verdeckt. Nehmt Hände und andere Dinge weg.",
  "paths cannot be made out": "Ich kann die Wege nicht erkennen. Geh näher heran oder dämpfe die Lampe.",
  "picture is grey": "Das Bild ist grau, darum kann ich die Figuren nicht unterscheiden.",
  "this is not a picture": "Das ist kein Bild (JPEG, PNG, WebP oder HEIC), oder es ist beschädigt.",
  "cut off or damaged": "Das Bild ist abgeschnitten oder beschädigt.",
  "is half pushed": "Eine Reihe ist halb geschoben. Schieb sie ganz hinein.",
  "photo is no longer here": "Dieses Foto ist nicht mehr da. Mach es bitte noch einmal.",
  "Another camera is in use": "Jetzt ist eine andere Kamera gewählt.",
  megapixels: "Das Bild hat zu viele Pixel.",
  // Sound and pads
  "no speaker was found": "Ich finde keinen Lautsprecher.",
  "the speaker has gone": "Der Lautsprecher ist weg.",
  "PortAudio is missing (": "PortAudio fehlt.",
  "Switch it on or plug it in": "Schalte ihn ein, schließ ihn an oder wähle beim Aufbau einen anderen.",
  "Choose an output in the sound settings": "Wähle in den Toneinstellungen einen Ausgang.",
  "Connect a speaker": "Schließ einen Lautsprecher an und wähle ihn in den Toneinstellungen.",
  "own voices are not available": "Die eigenen Stimmen des Buchs fehlen.",
  "own are being fetched": "Die eigenen Stimmen des Buchs werden geholt.",
  "own are loading": "Die eigenen Stimmen des Buchs werden geladen.",
  "Connect this computer to the internet":
    "Verbinde diesen Computer mit dem Internet und versuch es noch einmal.",
  "date and time": "Prüfe Datum und Uhrzeit dieses Computers und versuch es noch einmal.",
  "Make room on the disk": "Mach Platz auf der Festplatte und versuch es noch einmal.",
  "For a voice meanwhile":
    "Bis dahin kann eine deutsche Stimme des Computers sprechen, wenn eine installiert ist.",
  "no gamepad; a keyboard": "Kein Gamepad. Tastatur und Ziffernblock gehen, solange diese Seite vorn ist.",
  "Visual C++ runtime":
    "Installiere Microsofts Visual C++ von https://aka.ms/vs/17/release/vc_redist.x64.exe und starte Mazekeeper neu.",
  "install Mazekeeper again": "Installiere Mazekeeper noch einmal.",
  // Phones and saved games
  "on no home network": "Dieser Computer ist in keinem Heimnetz. Geh in das WLAN, in dem das Handy ist.",
  "does not have that address": "Diese Adresse hat der Computer gerade nicht.",
  "will have to scan again": "Handys müssen den Code beim nächsten Mal neu scannen.",
  "phones cannot be invited": "Handys lassen sich gerade nicht einladen.",
  "The game cannot be saved":
    "Das Spiel lässt sich nicht speichern; vielleicht ist die Festplatte voll. Ihr könnt weiterspielen.",
  "as the last will not open": "Das letzte Spiel lässt sich nicht öffnen, darum beginnt ein neues.",
  "the last move is damaged": "Der letzte Zug ist beschädigt und fehlt.",
  "open in another Mazekeeper": "Dieses Spiel ist in einem anderen Mazekeeper offen.",
  "the options ask for another game": "Das unfertige Spiel bleibt im Regal.",
  "lessons are not being saved": "Was ich über die Bilder lerne, lässt sich nicht speichern.",
  "Each phone keeps one colour": "Jedes Handy behält eine Farbe. Beim Aufbau lassen sie sich neu verteilen.",
  "the chronicle is damaged": "Die Chronik ist beschädigt. Vergesst sie beim Aufbau, dann beginnt eine neue.",
  "the chronicle cannot be saved": "Die Chronik lässt sich nicht speichern.",
  " is left out: ":
    "In einer eigenen Sprache oder einem eigenen Abenteuer ist ein Fehler. Er steht in mazekeeper.log.",
  "newer Mazekeeper": "Diese Datei stammt von einem neueren Mazekeeper.",
};
