"""What the link to the next page says, in the main languages of the web."""

import re

_NEXT = (
    "next|older|weiter|vor|vorwärts|weitere|nächste[rs]?|ältere|suivante?s?|siguientes?|sig|próxim[ao]s?|seguinte|"
    "successiv[aoei]|seguente|prossim[ao]|avanti|següent|volgende|verder|oudere?|nästa|neste|næste|seuraava|"
    "następn[aey]|dalej|další|následující|ďalšia|ďalej|következő|următoarea?|următorul|înainte|sljedeća|sledeća|"
    "naslednja|kitas|nākamā|järgmine|sonraki|ileri|επόμενη|επόμενο|следующая|следующие|след|далее|дальше|"
    "впер[её]д|наступна|далі|следваща|напред|הבא|التالي|التالية|بعدی|अगला|आगे|পরবর্তী|ถัดไป|หน้าถัดไป|"
    "ต่อไป|tiếp(?: theo)?|sau|berikutnya|selanjutnya|seterusnya|"
    "下一?[页頁]|后一?页|後一?頁|次(?:のページ|ページ)?へ?|次の ?\\d+ ?件へ?|다음(?: ?페이지)?"
)
# Words that may stand beside those. With any other, it is "next article" or "next day delivery".
_BESIDE = (
    r"\d+|go|to|the|of|view|show|page|results?|items?|posts|entries|articles|stories|products|records|"
    "zur|seite|beiträge|einträge|à|la|aller|résultats|ir|a|página|pagina|resultados|berichten|sida|side|sivu|"
    "strona|strana|stránka|stranica|oldal|sayfa|σελίδα|страница|сторінка|העמוד|עמוד|الصفحة|صفحه|पेज|पृष्ठ|"
    "trang|halaman"
)
NEXT = re.compile(f"(?:(?:{_BESIDE}) )*(?:{_NEXT})(?: (?:{_BESIDE}))*")
MORE = re.compile(
    rf"(?:(?:load|show|view|see) (?:\d+ )?)?more(?: (?:{_BESIDE}))*|mehr (?:laden|anzeigen)|meer laden|"
    "(?:voir|afficher|charger) plus|(?:ver|cargar|mostrar|carregar) (?:más|mais)|показать ещ[её]|"
    "加载更多|もっと見る|더 ?보기"
)
# Unlike "show more", these never open a single record or a folded text.
LOAD_MORE = re.compile(
    r"load (?:\d+ )?more(?: \w+)?|"
    r"(?:(?:show|view|see) (?:\d+ )?)?more (?:results|items|posts|products|records)|"
    "mehr laden|meer laden|charger plus|(?:cargar|carregar) (?:más|mais)|加载更多"
)
ELLIPSES = ("...", "…")
ARROWS = ">›→⟩〉❯▶►▸⇒➔➜＞"
DOUBLE_ARROWS = (
    "»",
    ">>",
    "››",
    "≫",
    "＞＞",
)  # the last page if a single arrow is there too, or else the next
