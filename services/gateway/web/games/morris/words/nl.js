// Dutch. Translated from English by a language model, and not checked by a native speaker.

/** @type {import("../../../lib/i18n.js").Translation<typeof import("./en.js").default>} */
export default {
  name: "Molenspel",
  tagline: "Maak drie op een rij en sla een stuk.",
  example: "d2, d2-d3, xa1",
  "side.light": "Licht",
  "side.dark": "Donker",
  in_mill: "in een molen",
  in_hand: "Nog te plaatsen: {count}",
  moves: "elk {count} zetten",
  position: "{side}: {points}. Nog te plaatsen: {count}.",
  "position.none": "geen op het bord",
  score: "{pieces} stukken",
  "move.place": "{name} plaatst op {to}.",
  "move.slide": "{name} schuift van {from} naar {to}.",
  "move.remove": "{name} neemt het stuk op {to}.",
  "move.mill": "Molen!",
  "prompt.place": "Plaats een stuk op een vrij punt.",
  "prompt.slide": "Kies een stuk en dan waar het heen gaat.",
  "prompt.remove": "Molen! Neem een stuk van de ander.",
  "rule.flying": "Springen",
  "rule.flying.note": "Wie nog drie stukken heeft, mag naar elk vrij punt.",
  "rule.draw_after": "Remise zonder molen",
  "reason.fewer_than_three": "Nog maar twee stukken.",
  "reason.no_legal_move": "Alle stukken staan vast.",
  "reason.no_mill_limit": "Te lang geen molen.",
  "motif.mill": "Een molen: drie op een lijn, goed voor een stuk.",
  "motif.double_mill": "Een dubbele molen: twee dreigingen, en maar één is te stoppen.",
  "motif.pendulum": "Een slinger: één stuk sluit bij elke zet een molen.",
  "bot.1": "Kiezel",
  "bot.1.style": "Sluit een molen en blokkeert de jouwe, maar loopt in elke val.",
  "bot.2": "Mus",
  "bot.2.style": "Ziet simpele vallen en let weinig op waar zijn stukken staan.",
  "bot.3": "Das",
  "bot.3.style": "Zet dubbele molens op en houdt zijn stukken vrij.",
  "bot.4": "Vos",
  "bot.4.style": "Denkt meerdere zetten vooruit en probeert je in te sluiten.",
  "bot.5": "Uil",
  "bot.5.style": "Vergist zich zelden en speelt de opening met het middenspel in gedachten.",
  "bot.6": "Molenaar",
  "bot.6.style": "Verkiest ruimte boven een snelle molen en speelt kleine eindspelen perfect.",
  "guide.place": "Plaats eerst je stukken",
  "guide.place.text":
    "Elke kant heeft negen stukken, en Licht begint. Zet om de beurt één stuk op een vrij punt.",
  "guide.mill": "Drie op een lijn is een molen",
  "guide.mill.text":
    "Krijg je drie stukken op één lijn, dan neem je er een van de ander. Stukken in een molen zijn veilig zolang die kant er nog een buiten een molen heeft. Twee molens tegelijk leveren ook maar één stuk op.",
  "guide.slide": "Schuif ze daarna",
  "guide.slide.text":
    "Als alles geplaatst is, schuif je één stuk langs een lijn naar een vrij buurpunt. Je mag een molen openen en weer sluiten. Met de springregel mag wie nog drie stukken heeft naar elk vrij punt.",
  "guide.end": "Hoe het eindigt",
  "guide.end.text":
    "Je wint als de ander nog maar twee stukken heeft of niet kan zetten. Het is remise als beide kanten 25 keer zonder molen hebben geschoven, of 50 als de organisator dat wil.",
  lesson: "Molens, slingers en de engine",
  "lesson.mill": "De molen",
  "lesson.mill.text":
    "Twee op een lijn met het derde punt vrij is een dreiging. Hier schuift Licht van f4 naar f2, sluit de molen en neemt een stuk. Kijk vóór elke zet ook naar de dreigingen van de ander.",
  "lesson.double": "De dubbele molen",
  "lesson.double.text":
    "Licht heeft net op b2 geplaatst, dat op twee lijnen ligt. Nu sluiten zowel f2 als b6 een molen. Donker kan er maar één blokkeren, dus Licht wint een stuk.",
  "lesson.pendulum": "De slinger",
  "lesson.pendulum.text":
    "Het stuk op d2 verlaat de ene molen en sluit een andere op d1. Bij de volgende zet zwaait het terug en sluit het de eerste weer. Licht neemt bij elke zet een stuk.",
  "lesson.search": "Hoe de engine vooruitkijkt",
  "lesson.search.text":
    "Hij probeert elke zet, elk antwoord daarop, enzovoort: één zet diep, dan twee, dan drie, tot zijn budget op is. Hij neemt aan dat beide kanten hun beste zet kiezen. Zodra één antwoord laat zien dat een zet slechter is dan een die hij al had, slaat hij de andere antwoorden over, wat het meeste werk bespaart. De diepte bij een hint zegt hoe ver hij kwam.",
  "lesson.judge": "Hoe hij een stelling beoordeelt",
  "lesson.judge.text":
    "Waar hij stopt met kijken, telt hij. Stukken wegen het zwaarst. Molens, open paren en ruimte geven de doorslag, maar zijn samen minder waard dan een half stuk.",
  "lesson.proof": "Wanneer hij zeker is",
  "lesson.proof.text":
    "Met drie of vier stukken per kant zoekt hij het antwoord op in tabellen van al die stellingen. Hij spreekt alleen van winst als hij die bewezen heeft. Al het andere is een schatting.",
};
