// Japanese. Translated from English by a language model, and not checked by a native speaker.

/** @type {import("../../../lib/i18n.js").Translation<typeof import("./en.js").default>} */
export default {
  name: "ナイン・メンズ・モリス",
  tagline: "3つ並べて、相手の駒を取ろう。",
  example: "d2, d2-d3, xa1",
  "side.light": "白",
  "side.dark": "黒",
  in_mill: "ミルの一部",
  in_hand: "持ち駒：{count}",
  moves: "双方{count}手",
  position: "{side}：{points}。持ち駒：{count}。",
  "position.none": "盤上になし",
  score: "駒{pieces}個分",
  "move.place": "{name}が{to}に置きました。",
  "move.slide": "{name}が{from}から{to}へ動かしました。",
  "move.remove": "{name}が{to}の駒を取りました。",
  "move.mill": "ミル！",
  "prompt.place": "空いている点に駒を置きましょう。",
  "prompt.slide": "駒を選び、行き先を選びましょう。",
  "prompt.remove": "ミル！相手の駒をひとつ取りましょう。",
  "rule.flying": "フライング",
  "rule.flying.note": "駒が3つになった側は、どの空き点にも動けます。",
  "rule.draw_after": "ミルなしで引き分け",
  "reason.fewer_than_three": "駒が2つになりました。",
  "reason.no_legal_move": "動かせる駒がありません。",
  "reason.no_mill_limit": "ミルのない手が続きました。",
  "motif.mill": "ミル：3つ並べて駒を取ります。",
  "motif.double_mill": "ダブルミル：2つの狙いのうち、防げるのはひとつだけです。",
  "motif.pendulum": "振り子：ひとつの駒が毎手ミルを作ります。",
  "bot.1": "こいし",
  "bot.1.style": "ミルを作り、相手のミルも防ぎますが、わなには必ずかかります。",
  "bot.2": "スズメ",
  "bot.2.style": "簡単なわなは見抜きますが、駒の配置には無頓着です。",
  "bot.3": "アナグマ",
  "bot.3.style": "ダブルミルを仕掛け、駒の動きやすさを保ちます。",
  "bot.4": "キツネ",
  "bot.4.style": "数手先を読み、相手を閉じ込めようとします。",
  "bot.5": "フクロウ",
  "bot.5.style": "めったに間違えず、中盤を見すえて序盤を指します。",
  "bot.6": "粉ひき名人",
  "bot.6.style": "目先のミルより動きやすさを重んじ、駒の少ない終盤は完璧に指します。",
  "guide.place": "まず駒を置く",
  "guide.place.text": "駒は9つずつで、白が先手です。交互にひとつずつ、空いている点に置きます。",
  "guide.mill": "3つ並べばミル",
  "guide.mill.text":
    "自分の駒が1本の線に3つ並んだら、相手の駒をひとつ取ります。ミルの中の駒は、ミルの外に駒があるかぎり取られません。同時に2つミルができても、取れるのはひとつです。",
  "guide.slide": "次に駒を動かす",
  "guide.slide.text":
    "置き終えたら、駒をひとつ、線に沿って隣の空き点へ動かします。ミルをくずして作り直すこともできます。フライングありなら、駒が3つになった側はどの空き点にも動けます。",
  "guide.end": "勝敗",
  "guide.end.text":
    "相手の駒が2つになるか、動けなくなれば勝ちです。ミルのないまま双方が25手（設定により50手）動かすと引き分けです。",
  lesson: "ミル、振り子、エンジン",
  "lesson.mill": "ミル",
  "lesson.mill.text":
    "2つ並んで3つ目が空いていれば、ミルの狙いです。図では白がf4からf2へ動いてミルを作り、駒を取ります。指す前には相手の狙いも確かめましょう。",
  "lesson.double": "ダブルミル",
  "lesson.double.text":
    "白が2本の線の交点b2に置いたところです。f2でもb6でもミルができます。黒は片方しか防げないので、白が駒を取れます。",
  "lesson.pendulum": "振り子",
  "lesson.pendulum.text":
    "d2の駒はミルを離れ、d1で別のミルを作ります。次の手で戻れば、最初のミルがまたできます。白は毎手駒を取れます。",
  "lesson.search": "エンジンの先読み",
  "lesson.search.text":
    "すべての手と、それへのすべての応手を、1手先、2手先、3手先と予算が尽きるまで試します。双方が最善を選ぶと仮定します。ある応手によって、その手がすでに見つけた手より悪いとわかれば残りの応手は省き、これで計算の大半を節約します。ヒントの「深さ」はどこまで読めたかを表します。",
  "lesson.judge": "局面の評価",
  "lesson.judge.text":
    "読みを止めた局面で数えます。いちばん大事なのは駒の数です。ミル、2つ並び、動きやすさも加味しますが、合わせても駒半分に届きません。",
  "lesson.proof": "確実なとき",
  "lesson.proof.text":
    "双方の駒が3つか4つなら、全局面を収めた表から答えを引きます。「勝ち」と言うのは証明できたときだけで、それ以外は見積もりです。",
};
