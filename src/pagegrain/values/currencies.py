"""How currencies are written beside an amount."""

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
    рубль рубля рублей руб р евро долларов гривень гривен грн тенге
    """.split()
)
