"""Common words within values, and what each suggests that its value is: a person, a place, a button."""

from functools import lru_cache

_WORDS = {
    "author": """james john robert michael william david richard joseph thomas charles chris christopher
        daniel matthew matt anthony mark paul steven steve andrew kenneth kevin brian edward jason george
        jeff ryan eric stephen jonathan scott ben benjamin sam alex alexander patrick jack peter adam nick
        tom tim mike dan joe jim bob bill tony greg ian simon martin frank henry nathan aaron josh joshua
        justin sean luke gary larry dave rob ed neil alan philip oliver harry max mary patricia jennifer
        linda elizabeth barbara susan jessica sarah sara karen nancy lisa emily michelle laura amy anna
        rebecca emma rachel maria julia kate katie hannah lauren jane claire anne ann helen amanda megan
        olivia nicole samantha katherine catherine alice lucy caroline christine diana ashley erin hans
        klaus wolfgang jürgen stefan andreas markus sabine christian michaela petra uwe jean pierre marie
        michel philippe nicolas sophie françois josé juan carlos luis miguel ana antonio manuel pedro
        javier joão paulo marco giuseppe luca giovanni andrea jan piotr ivan dmitry sergey olga elena
        александр сергей андрей дмитрий алексей елена анна иван wei li wang zhang chen liu yang huang wu
        zhou xu lin kim lee nguyen mohammed muhammad ahmed ali hassan kumar singh sharma patel gupta
        smith johnson williams brown jones miller davis wilson taylor moore anderson clark lewis walker
        müller schmidt schneider fischer weber garcía martínez rodríguez lópez gonzález silva santos rossi
        dr prof mr mrs jr et admin staff editor guest anonymous redaktion""",
    "location": """usa uk uae united states kingdom america canada mexico méxico brazil brasil argentina
        chile colombia peru australia zealand germany deutschland france spain españa portugal italy italia
        netherlands nederland belgium poland polska czech hungary romania greece turkey türkiye ukraine
        russia россия ireland scotland england wales switzerland schweiz austria österreich sweden norway
        denmark finland india pakistan bangladesh lanka nepal china japan korea taiwan vietnam thailand
        malaysia indonesia philippines israel egypt saudi emirates qatar morocco nigeria kenya ghana africa
        asia europe emea apac latam worldwide remote anywhere online virtual zoom london manchester
        birmingham edinburgh dublin paris lyon marseille brussels berlin münchen munich hamburg köln
        frankfurt stuttgart düsseldorf leipzig dresden madrid barcelona valencia lisbon lisboa porto rome
        roma milano milan amsterdam rotterdam vienna wien zürich zurich geneva stockholm oslo copenhagen
        helsinki praha prague brno warszawa warsaw kraków budapest bucharest athens istanbul ankara izmir
        kyiv київ moscow москва петербург tokyo osaka seoul beijing shanghai shenzhen hong taipei hanoi
        minh bangkok jakarta manila kuala singapore delhi mumbai bengaluru bangalore hyderabad chennai
        pune kolkata noida gurgaon karachi lahore dhaka dubai riyadh doha cairo nairobi lagos johannesburg
        sydney melbourne brisbane perth auckland toronto vancouver montreal ontario york boston chicago
        seattle austin dallas houston denver atlanta miami portland philadelphia phoenix diego francisco
        angeles vegas washington são janeiro bogotá lima santiago aires california texas florida virginia
        colorado illinois ohio michigan arizona oregon carolina jersey massachusetts pennsylvania ca ny tx
        fl wa il ma nj pa ga nc va co az oh mn tn md dc nv ut wi nsw street st road rd avenue ave lane ln
        drive blvd boulevard hwy highway way square plaza straße strasse str weg platz allee gasse kreis
        bezirk rue quartier calle avenida av barrio centro rua via piazza straat ul ulica mah mahallesi cad
        ул улица район область обл пр county district province region city town village downtown north
        south east west san hall room library center centre building floor suite campus museum theatre
        theater auditorium arena stadium chambers saal raum salle sala""",
    "company": """inc ltd llc llp gmbh mbh ag kg ohg ug sa sas sarl srl spa sl bv nv ab oy aps plc pty pte
        sdn bhd pt tbk ltda şti sanayi ticaret corp corporation company group gruppe groupe grupo holding
        holdings limited pvt private partners associates technologies technology solutions systems services
        software labs consulting industries enterprises agency studio studios foundation bank capital
        insurance recruitment staffing immobilien immobilier inmobiliaria realty estate properties press
        books publishing publishers publications verlag éditions editorial media ооо ао ип тов""",
    "venue": """proceedings proc conference conf symposium workshop journal transactions letters annals
        arxiv preprint ieee acm springer vol pp""",
    "category": """full part contract permanent temporary internship freelance hybrid onsite vollzeit
        teilzeit festanstellung cdi cdd jornada полная занятость 정규직 正社員 全职 apartment house condo
        villa wohnung haus appartement maison piso casa news opinion blog business sport sports politics
        culture entertainment lifestyle science health tech announcements events article video podcast
        webinar drama comedy action thriller documentary fiction book buch ebook paperback hardcover""",
    "badge": """new neu nouveau nuevo novo nuovo nieuw yeni новинка хит sale soldes oferta offerta angebot
        promo deal hot top bestseller seller featured sponsored promoted anzeige gesponsert patrocinado
        premium exclusive popular trending verified urgent free gratis gratuit kostenlos бесплатно shipping
        delivery versand livraison envío frete доставка outlet clearance sticky pinned 新品 新着 人気
        送料無料 包邮 무료배송""",
    "availability": """stock sold available unavailable backorder preorder left lieferbar ausverkauft
        vorrätig lager rupture épuisé agotado esgotado esaurito uitverkocht skladem disponible
        disponibile disponível verfügbar наличии""",
    "status": """active inactive closed pending approved rejected cancelled canceled completed scheduled
        expired awarded adopted passed withdrawn registered ongoing published unpublished draft resolved
        solved""",
    "date": """ago yesterday today tomorrow gestern heute hier aujourd ayer hoy ontem hoje ieri oggi
        gisteren vandaag wczoraj dün bugün вчера сегодня назад 昨天 今天 昨日 今日 어제 오늘 天前 時前
        时前 日前 分前 monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
        january february march april june july august september october november december januar februar
        märz juni juli oktober dezember janvier février mars avril juin juillet août septembre octobre
        novembre décembre enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre
        diciembre января февраля марта апреля мая июня июля августа сентября октября ноября декабря ocak
        şubat nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık""",
    "duration": "hours hrs hr weeks months std stunden heures horas minuten minutos минут мин دقيقة 分钟",
    "salary": "annum annually yearly hourly yr lpa brutto brut gross négociable negotiable competitive",
    "action": """add remove cart basket bag buy order checkout compare wishlist watchlist favorite favourite
        favorites favourites bookmark save share tweet more details detail info view read learn continue
        quick quote reply report flag apply download click here open opens tab window select choose options
        show hide see follow subscribe login log sign register toggle expand collapse close print edit
        delete undo copy link links permalink send message contact call email visit website explore
        discover get go skip next previous prev back play watch listen preview trailer map directions
        enquire inquire request reserve vote upvote like helpful rate write translate cached similar
        profile loading zoom pdf html doc abstract bibtex bib slides mehr merken merkliste merkzettel
        warenkorb kaufen bestellen weiterlesen weiter lesen ansehen anzeigen zum zur vergleichen teilen
        drucken hinzufügen entfernen herunterladen öffnen antworten zitieren melden bewerben kontakt jetzt
        erfahren speichern favoriten lädt ajouter panier acheter voir aperçu lire suite savoir comparer
        partager favoris télécharger postuler répondre découvrir détails contacter añadir agregar carrito
        cesta comprar ver más detalles leer comparar compartir favoritos guardar descargar postular
        contactar llamar adicionar carrinho mais leia saiba detalhes baixar aggiungi carrello acquista
        leggi scopri dettagli vedi confronta condividi preferiti scarica bekijk lees meer winkelwagen
        toevoegen vergelijk bewaar dodaj koszyka zobacz więcej czytaj porównaj szczegóły koupit košíku
        zobrazit více köp läs sepete ekle incele devamı detay karşılaştır paylaş xem thêm mua lihat
        selengkapnya beli balas kutip citar responder rispondi
        citer odpowiedz yanıtla цитировать 回复 引用 返信 답글 корзину купить
        подробнее читать далее сравнить сравнение избранное показать
        смотреть скачать ответить поделиться откликнуться добавить заказать перейти купити детальніше
        المزيد أضف اقرأ تفاصيل التفاصيل شارك تحميل 更多 详情 詳情 詳細 查看 加入 购买 購入 收藏 分享 下载
        阅读全 カート 見る 続き お気に 追加 応募 더보기 보기 담기 장바구니 구매 찜하기 다운 공유 상세
        바로가 새창""",
}
_SORT_OF = {word: sort for sort, words in _WORDS.items() for word in words.split()}
# What a longer word ends in.
_ENDINGS = dict.fromkeys(
    "straße strasse str weg platz allee straat gatan 市 区 區 县 県 省 町 駅".split(), "location"
)
_ENDINGS |= dict.fromkeys("公司 会社 集团 出版社".split(), "company")


@lru_cache(maxsize=8192)
def sort_of(word: str) -> str:
    """What a word in lower case suggests, or ""."""
    if known := _SORT_OF.get(word):
        return known
    if word[0] >= "\u2e80":  # Chinese, Japanese and Korean run their words together.
        for start in range(min(len(word), 12)):
            if known := _SORT_OF.get(word[start : start + 3]) or _SORT_OF.get(word[start : start + 2]):
                return known
    return next((sort for ending, sort in _ENDINGS.items() if word.endswith(ending)), "")
