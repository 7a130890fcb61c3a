"""How currencies are written beside an amount."""

import re
from functools import lru_cache

from pagegrain.values.units import kind_of_unit

SIGNS = "$€£¥₹₩₽₺₪₫₱฿₴₦¢円元원￥＄￡￦₡₲₵₸₼₾₭₮₨৳៛֏﷼"

# Left out are the ISO codes that are also English words, units or common abbreviations: ALL, TOP, CUP, KGS.
_ISO = """
USD EUR GBP JPY CNY CHF CAD AUD NZD INR BRL MXN ARS COP CLP SEK NOK DKK PLN CZK HUF RON RUB UAH TRY ZAR AED
SAR EGP MAD TND KES NGN PKR IDR MYR SGD HKD THB VND KRW TWD PHP ILS ISK BGN HRK RSD MKD MDL BYN KZT UZS AZN
GEL BDT LKR NPR MMK KHR MNT IRR IQD JOD KWD BHD OMR QAR LBP DZD LYD GHS TZS UGX ETB RWF XOF XAF MUR ZMW BWP
AOA MZN PEN UYU PYG BOB VES CRC GTQ HNL DOP JMD TTD XPF FJD BTC ETH USDT
"""
_LOCAL = """
RMB Rs Rp KSh Ksh TSh USh DT DH Dh Dhs Bs RM kr Kr zł Kč Ft lei Lei TL Fr SFr Tk CFA FCFA S/ Gs kn din
руб грн лв ден дин тг сом сум đ VNĐ บาท रु ریال ريال تومان جنيه درهم دينار ر.س د.إ ج.م د.ك ر.ق د.ب ر.ع د.م
د.ت د.ج د.ا ש"ח ש״ח
"""
# Case counts: Ft is the forint, and ft is a length. Any of them may be followed by a full stop.
CODES = (*_ISO.split(), *_LOCAL.split())

# Spelled out, in lower case.
NAMES = tuple(
    """
    dollar dollars dólar dólares euro euros euroa eur usd gbp chf pln czk yen yuan rupee rupees peso pesos
    reais franc francs franken kronor kroner korun forint złotych lira rupiah ringgit baht naira
    рубль рубля рублей руб р евро долларов гривень гривен грн тенге сўм so'm
    """.split()
)

# Where money is written with these, a comma before three digits never starts a fraction.
GROUPED_BY_COMMA = frozenset(
    "$ US$ USD £ GBP ¥ ￥ JPY CNY RMB 円 元 ₹ Rs INR PKR ₩ 원 KRW CHF ₪ ฿ บาท THB ₱ PHP ₦ NGN KSh KES "
    "RM AED SAR QAR EGP ر.س د.إ ج.م A$ AU$ AUD C$ CA$ CAD NZ$ HK$ S$ NT$ MX$ ৳".split()
)
# Where it is written after the amount with these, a full stop before three digits seldom does.
GROUPED_BY_STOP = frozenset("€ EUR Euro euro euros kr Kr DKK NOK SEK TL ₺ lei Lei RON zł Kč din RSD".split())
WITHOUT_CENTS = frozenset("Rp IDR ₫ đ VND VNĐ Ft HUF CLP COP PYG Gs ₲ ISK تومان FCFA CFA XOF XAF".split())
IN_THOUSANDTHS = frozenset(
    "KWD KD BHD BD OMR JOD JD TND DT LYD LD د.ك د.ب ر.ع د.ت د.ا BTC ETH USDT ₿".split()
)

_SIGNED = re.compile(
    rf"(?:[A-Z]{{1,3}}|(?:US|AU|CA|NZ|HK|SG|NT|MX|C|R|S) )?[{SIGNS}]|\$ ?(?:US|CA|AU|NZ|CAD|USD|MXN)"
)
# Each is some country's money, but far more often points, lumens, a word or a distance.
_SELDOM_MONEY = frozenset("Pt Pts Lm Ls Lt Le Db Br Sk Af ALL TOP CUP SOS VAL IMP FC CF FG UM VT MK".split())


@lru_cache(maxsize=4096)
def is_currency(text: str) -> bool:
    """Whether the whole text names a currency: "€", "US $", "kr.", "euros"."""
    bare = text.removesuffix(".")
    if bare in CODES or bare.lower() in NAMES or _SIGNED.fullmatch(bare):
        return True
    # A lone letter is the sign of some currency, but on a page it is far more often "1.2M" or "5K".
    if not 0 < len(bare) <= 8 or (len(bare) == 1 and bare.isascii()):
        return False
    if bare in _SELDOM_MONEY or kind_of_unit(bare):
        return False
    from price_parser.parser import extract_currency_symbol

    found = (extract_currency_symbol(spelling, None) for spelling in (text, bare))
    return bare.title() in CODES or any(symbol and symbol.strip(" .") == bare for symbol in found)
