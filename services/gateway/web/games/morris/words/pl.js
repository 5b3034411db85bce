// Polish. Translated from English by a language model, and not checked by a native speaker.

/** @type {import("../../../lib/i18n.js").Translation<typeof import("./en.js").default>} */
export default {
  name: "Młynek",
  tagline: "Ustaw trzy w rzędzie i zbij pionek.",
  example: "d2, d2-d3, xa1",
  "side.light": "Jasne",
  "side.dark": "Ciemne",
  in_mill: "w młynku",
  in_hand: "Do postawienia: {count}",
  moves: "po {count} ruchów",
  position: "{side}: {points}. Do postawienia: {count}.",
  "position.none": "brak na planszy",
  score: "{pieces} w pionkach",
  "move.place": "{name} stawia na {to}.",
  "move.slide": "{name} przesuwa z {from} na {to}.",
  "move.remove": "{name} zbija pionek z {to}.",
  "move.mill": "Młynek!",
  "prompt.place": "Postaw pionek na wolnym polu.",
  "prompt.slide": "Wybierz pionek, a potem pole.",
  "prompt.remove": "Młynek! Zbij pionek przeciwnika.",
  "rule.flying": "Skakanie",
  "rule.flying.note": "Kto ma już tylko trzy pionki, może iść na dowolne wolne pole.",
  "rule.draw_after": "Remis bez młynka",
  "reason.fewer_than_three": "Zostały tylko dwa pionki.",
  "reason.no_legal_move": "Wszystkie pionki są zablokowane.",
  "reason.no_mill_limit": "Zbyt długo bez młynka.",
  "motif.mill": "Młynek: trzy w linii, co zbija pionek.",
  "motif.double_mill": "Podwójny młynek: dwie groźby, a zablokować można jedną.",
  "motif.pendulum": "Wahadło: jeden pionek zamyka młynek w każdym ruchu.",
  "bot.1": "Kamyk",
  "bot.1.style": "Zamyka młynek i blokuje twój, ale wpada w każdą pułapkę.",
  "bot.2": "Wróbel",
  "bot.2.style": "Widzi proste pułapki i mało dba o ustawienie pionków.",
  "bot.3": "Borsuk",
  "bot.3.style": "Szykuje podwójne młynki i dba o swobodę pionków.",
  "bot.4": "Lis",
  "bot.4.style": "Planuje kilka ruchów naprzód i próbuje cię zamknąć.",
  "bot.5": "Sowa",
  "bot.5.style": "Rzadko się myli, a otwarcie gra z myślą o grze środkowej.",
  "bot.6": "Młynarz",
  "bot.6.style": "Ceni swobodę wyżej niż szybki młynek, a małe końcówki gra bezbłędnie.",
  "guide.place": "Najpierw rozstaw pionki",
  "guide.place.text":
    "Każda strona ma dziewięć pionków, zaczynają Jasne. Stawiajcie na zmianę po jednym pionku na wolnym polu.",
  "guide.mill": "Trzy w linii to młynek",
  "guide.mill.text":
    "Gdy ustawisz trzy pionki na jednej linii, zbijasz jeden pionek przeciwnika. Pionki w młynku są bezpieczne, dopóki ich strona ma jakiś poza młynkiem. Dwa młynki naraz też zbijają tylko jeden pionek.",
  "guide.slide": "Potem je przesuwaj",
  "guide.slide.text":
    "Po rozstawieniu przesuwasz jeden pionek wzdłuż linii na sąsiednie wolne pole. Młynek można otworzyć i znów zamknąć. Przy zasadzie skakania strona z trzema pionkami może iść na dowolne wolne pole.",
  "guide.end": "Koniec gry",
  "guide.end.text":
    "Wygrywasz, gdy przeciwnikowi zostaną dwa pionki albo nie ma ruchu. Remis następuje po 25 przesunięciach każdej strony bez młynka, albo po 50, jeśli tak woli gospodarz.",
  lesson: "Młynki, wahadła i silnik",
  "lesson.mill": "Młynek",
  "lesson.mill.text":
    "Dwa pionki w linii z wolnym trzecim polem to groźba. Tu Jasne idą z f4 na f2, zamykają młynek i zbijają pionek. Przed każdym ruchem szukaj też gróźb przeciwnika.",
  "lesson.double": "Podwójny młynek",
  "lesson.double.text":
    "Jasne właśnie postawiły pionek na b2, które leży na dwóch liniach. Teraz i f2, i b6 zamykają młynek. Ciemne zablokują tylko jeden, więc Jasne zdobywają pionek.",
  "lesson.pendulum": "Wahadło",
  "lesson.pendulum.text":
    "Pionek z d2 opuszcza jeden młynek i zamyka drugi na d1. W następnym ruchu wraca i znów zamyka pierwszy. Jasne zbijają w każdym ruchu.",
  "lesson.search": "Jak silnik patrzy naprzód",
  "lesson.search.text":
    "Próbuje każdego ruchu, każdej odpowiedzi i tak dalej: na jeden ruch w głąb, potem dwa, potem trzy, aż wyczerpie budżet. Zakłada, że obie strony grają najlepiej. Gdy jedna odpowiedź pokaże, że ruch jest gorszy od już znalezionego, pomija pozostałe, co oszczędza większość pracy. Głębokość przy podpowiedzi mówi, jak daleko dotarł.",
  "lesson.judge": "Jak ocenia pozycję",
  "lesson.judge.text":
    "Tam, gdzie kończy patrzeć, liczy. Najważniejsze są pionki. Młynki, otwarte dwójki i swoboda ruchu przechylają szalę, ale razem są warte mniej niż pół pionka.",
  "lesson.proof": "Kiedy ma pewność",
  "lesson.proof.text":
    "Przy trzech lub czterech pionkach na stronę sprawdza odpowiedź w tablicach wszystkich takich pozycji. O wygranej mówi tylko wtedy, gdy ją udowodnił. Reszta to szacunki.",
};
