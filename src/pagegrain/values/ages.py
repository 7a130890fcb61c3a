"""Times that are told from now, such as "5 minutes ago": they change while nothing happens."""

import re

_SPAN = (
    r"(?:sec|sek|seg|min|hour|hr|heure|hora|or[ae]|std|stund|uur|uren|tim|godz|hodin|day|dag|tag|jour|d[ií]a"
    r"|giorn|dn|dzie|week|wk|woche|seman|semain|settiman|wek|veck|uge|tyg|tydz|month|mo|m[eê]s|maand|m[åa]n"
    r"|mies|year|yr|jahr|jaar|år|a[ñn]|lat|rok|saniye|dakika|saat|gün|hafta|ay|yıl|detik|menit|jam|hari|minggu"
    r"|bulan|tahun|giây|phút|giờ|ngày|tuần|tháng|năm|сек|мин|хв|час|год|дн|ден|недел|тиж|мес|міс|лет|рок|рік"
    r"|ثان|دق|ساع|يوم|أيام|أسب|أساب|شهر|أشهر|سن|روز|هفته|ماه|سال)[^\W\d_]{0,5}\.?|[smhdwyjч]"
)
_FEW = r"an?|one|a few|few|several|eine[mr]?|wenigen|une?|una|uma?|een|quelques"
_LENGTH = rf"(?:(?:\d{{1,3}}\+? ?|(?:{_FEW}) )(?:{_SPAN}),? ?(?:and )?){{1,4}}"
_ROUGHLY = r"(?:(?:about|over|almost|less than|more than|etwa|environ|cerca de|около) )?"
_BEFORE = r"vor|il y a|hace|há|acum|před|pred|prije|منذ|قبل|noch|(?:ends|closes|expires|starts) in|endet in"
_AFTER = (
    r"ago|left|remaining|fa|atrás|geleden|sedan|siden|sitten|temu|önce|(?:yang )?lalu|trước"
    r"|назад|тому|پیش|قبل"
)
_NAMED = (
    r"just now|moments ago|today|yesterday|last (?:week|month|year)|gerade eben|heute|(?:vor)?gestern"
    r"|à l'instant|aujourd['’]hui|hier|hoy|ayer|hoje|ontem|oggi|ieri|vandaag|gisteren|i ?dag|i ?går|dzisiaj"
    r"|wczoraj|bugün|dün|только что|сегодня|вчера|сьогодні|вчора|hôm (?:nay|qua)|اليوم|أمس|امروز|دیروز"
)
AGE = re.compile(
    rf"(?<!\w)(?:(?:(?:för|for) )?{_ROUGHLY}{_LENGTH}(?:{_AFTER})|(?:{_BEFORE}) {_ROUGHLY}{_LENGTH}(?<! )"
    rf"|(?:{_NAMED})(?:,? (?:\w{{1,3}} )?\d\d?:\d\d(?: ?[ap]m)?)?)(?!\w)"
    r"|\d{1,3} ?(?:秒|分钟?|分鐘|時間|小时|小時|日|天|週間?|周|[ヶかカ个個]月|年"
    r"|초|분|시간|일|주|개월|년) ?[前전]"
    r"|(?:刚刚|剛剛|たった今|今日|昨日|今天|昨天|前天|방금(?: 전)?|오늘|어제)(?: ?\d\d?:\d\d)?",
    re.IGNORECASE,
)
AGE_IN_SHORT = re.compile(rf"now|{_LENGTH}", re.IGNORECASE)  # "3h": only a column's name says that it is one
