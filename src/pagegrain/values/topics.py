"""What a list is of, as the words in its classes, links and labels tell."""

from functools import lru_cache

_WORDS = {
    "goods": """product prod produkt produit producto produto prodotto goods shop cart basket sku dp
        warenkorb panier carrito carrinho stock wishlist товар корзину 商品 상품""",
    "jobs": """job vacancy vacancie career salary employer hiring recruit stelle stellenangebot emploi offre
        empleo vaga lavoro vacature praca вакансия 求人 채용 职位 apply""",
    "homes": """property propertie estate realty apartment flat home house rent bed bedroom bath sqft m² m2
        immobilie wohnung zimmer expose immobilier appartement pièce inmueble piso habitacione imovel
        квартира 物件""",
    "posts": """thread topic forum viewtopic showthread post reply replie comment discussion message member
        user avatar postbit answer""",
    "news": """article news story storie blog teaser headline byline press artikel nachrichten actualite
        noticia новости 新闻""",
    "papers": "paper publication pub arxiv doi bibtex citation abstract proceeding journal conference",
    "events": "event calendar meeting agenda ticket venue veranstaltung termin evento concert schedule",
    "books": "book isbn buch livre libro opac library catalog",
}
TOPICS = tuple(_WORDS)
_TOPIC_OF = {word: topic for topic, words in _WORDS.items() for word in words.split()}


@lru_cache(maxsize=8192)
def topic_of(word: str) -> str:
    """What a word in lower case suggests that its list is of, or ""."""
    return _TOPIC_OF.get(word) or _TOPIC_OF.get(word.removesuffix("s"), "")
