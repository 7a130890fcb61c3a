"""The words by which pages and people say what a value is, in the main languages of the web."""

import re
from functools import lru_cache
from itertools import pairwise

# Before each bar stand the English words that make good names; after it, short forms and other languages.
_WORDS = {
    "title": """title name headline subject heading caption topic | tit ttl titel titre nom titulo título
        nombre nome titolo naam tytuł nazwa název başlık название заголовок тема назва bezeichnung betreff
        标题 標題 名称 名稱 題名 件名 タイトル 제목 이름 عنوان اسم""",
    "url": "url link href permalink | uri lien enlace ссылка 链接 リンク 링크 slug",
    "image": """image photo picture pic thumbnail thumb logo cover avatar | img bild foto imagen immagine
        фото 图片 画像 이미지 사진 صورة""",
    "price": """price cost rent fee fare amount sale_price current_price final_price special_price | preis
        miete kosten prix loyer precio preço prezzo prijs cena pris hinta fiyat ár цена стоимость ціна
        价格 價格 售价 価格 値段 가격 판매가 سعر السعر giá harga""",
    "old_price": """old_price original_price list_price regular_price was_price compare_price compare_at
        normal_price base_price previous_price retail_price strike strikethrough crossed | rrp msrp uvp
        was statt antes 原价 定価 정가""",
    "unit_price": "unit_price price_per per_unit | grundpreis price_m2",
    "discount": """discount saving | save off reduction rabatt remise réduction descuento desconto sconto
        korting indirim скидка 折扣 割引 할인 خصم""",
    "date": """date datetime posted published updated created modified when filed decided issued timestamp
        released joined deadline age | ago pubdate datum fecha publié tarih дата 日期 日付 日時 날짜
        등록일 작성일 تاريخ ngày tanggal""",
    "time": "time hour start end clock | zeit uhr uhrzeit heure hora ora tijd saat время 时间 時間 時刻 시간",
    "year": "year | erscheinungsjahr 出版年 jahr année año ano anno jaar rok yıl год 年份 연도",
    "duration": "duration length runtime | min mins minutes dauer durée duración durata длительность 时长",
    "author": """author byline speaker user username reviewer artist | poster writer creator member
        nickname by presenter autor verfasser auteur autore yazar автор 作者 著者 작성자 저자 الكاتب""",
    "company": """company employer seller agency publisher store vendor organization organisation merchant
        developer provider agent source | editorial éditeur 出版社 出版者 firma anbieter unternehmen
        verlag entreprise société empresa azienda bedrijf şirket компания продавец 公司 会社 회사 기업
        شركة""",
    "brand": "brand maker manufacturer make | marke hersteller marque marca merk marka бренд 品牌 브랜드",
    "location": """location place address city town where neighborhood neighbourhood country region venue
        district locality province street | addr loc ort adresse standort stadt lieu ville ubicación
        dirección ciudad endereço cidade luogo città plaats adres konum адрес город 地址 地点 住所 場所
        지역 주소""",
    "description": """description summary snippet excerpt abstract tagline | teaser intro lead dek
        overview synopsis blurb subtitle desc descr preview beschreibung résumé descripción resumen
        descrição descrizione omschrijving opis açıklama описание 描述 简介 摘要 説明 概要 설명 وصف""",
    "text": "text body content | message postbody",
    "category": """category section tag type genre kind | cat rubric kategorie rubrik typ catégorie
        categoría categoria tipo categorie kategori категория тип жанр 分类 分類 类型 類別 カテゴリ 분류
        구분""",
    "badge": "badge sticker ribbon promo",
    "rating": """rating score star rated | bewertung sterne étoiles puntuación valoración avaliação voto
        ocena puan рейтинг оценка 评分 評価 평점 تقييم""",
    "reviews": """review review_count rating_count ratings num_reviews total_reviews | review_amount
        review_number total_rating bewertungen
        rezensionen avis opiniones reseñas avaliações recensioni beoordelingen opinie отзыв отзывов отзыва
        评价 レビュー 리뷰""",
    "comments": """comment replies reply answers responses comment_count | comment_number kommentare antworten
        commentaires réponses comentarios respuestas commenti reacties yorum комментариев ответов ответы
        评论 回复 コメント 投稿 댓글""",
    "views": """views hits reads view_count | aufrufe vues visitas vistas просмотров просмотры 浏览 阅读
        閲覧 조회""",
    "votes": "vote points likes upvotes | stimmen votos голосов 赞",
    "salary": """salary pay | wage compensation sal gehalt lohn salaire salario sueldo salário stipendio
        salaris maaş зарплата 薪资 給与 年収 급여 연봉 lương""",
    "area": "area size surface | sqft sqm m² m2 fläche superficie área oppervlakte площадь м² 面积 面積 면적",
    "rooms": """room bedroom bed | bd bds zimmer zi pièces chambres habitaciones dormitorios dorm amb
        quartos locali kamers pokoje oda комнат комн otaqlı 室 間取り""",
    "bathrooms": "bathroom bath | badezimmer ba bad baños baño banheiros bagni",
    "availability": """availability stock available instock soldout | verfügbar lieferbar disponible
        disponibilité disponibile voorraad наличии наличие 库存 在庫 재고""",
    "status": "status | state statut estado stato durum статус 状态 状態 상태",
    "rank": "rank ranking position | № pos platz rang posición место 排名 順位 순위",
    "phone": """phone tel telephone mobile | telefon téléphone teléfono telefone telefono телефон 电话
        電話 전화""",
    "email": "email mail | courriel correo",
    "id": """id sku code reference ref number no nr isbn asin ean gtin upc mpn docket | nummer référence
        código codice номер артикул 编号 番号 번호""",
    "site": "site website domain host display_url",
    # Not a kind of value, but what a button says.
    "action": """add cart basket bag buy shop compare wishlist favorite favourite share more details view
        read learn quick quote report apply download click open opens select choose show see follow
        subscribe login toggle expand close print edit btn button cta tooltip mehr merken warenkorb kaufen
        weiterlesen ajouter panier acheter voir aperçu añadir agregar carrito comprar ver más detalles
        корзину купить подробнее 更多 详情 詳細 더보기""",
}
MEANINGS = tuple(_WORDS)
_MEANING_OF = {word: meaning for meaning, words in _WORDS.items() for word in words.split() if word != "|"}
_ENGLISH = {word for words in _WORDS.values() for word in words.partition("|")[0].split()}

_TOKENS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+2?").findall
_COMPOUND = 4  # letters, from which a known word counts at the end of a longer one, as in "Kaufpreis"


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    """The words of a class, key or label, in lower case: "oldPrice", "old-price" and "Old price" alike."""
    return tuple([word.lower() for word in _TOKENS(name)])


@lru_cache(maxsize=8192)
def meaning_of(name: str) -> str:
    """What a name says that a value is, or "". Its last known word decides, unless two belong together."""
    words = words_of(name)
    for first, second in pairwise(words):
        if meaning := _MEANING_OF.get(f"{first}_{second}") or _MEANING_OF.get(f"{second}_{first}"):
            return meaning
    found = [meaning for word in words if (meaning := _meaning_of_word(word))]
    if len(found) > 1 and (found[-1] in ("title", "text") or found[-2:] == ["image", "url"]):
        return found[-2]  # "author name" is an author.
    return found[-1] if found else ""


def is_english(word: str) -> bool:
    return word in _ENGLISH or word.removesuffix("s") in _ENGLISH


def _meaning_of_word(word: str) -> str:
    if known := _MEANING_OF.get(word) or (len(word) > 3 and _MEANING_OF.get(word.removesuffix("s"))):
        return known
    if word[0] >= "\u2e80":  # Chinese, Japanese and Korean run their words together.
        parts = [word[start : start + size] for size in (3, 2) for start in range(min(len(word), 12))]
    else:
        parts = [word[start:] for start in range(2, len(word) - _COMPOUND + 1)]
    return next((_MEANING_OF[part] for part in parts if part in _MEANING_OF), "")
