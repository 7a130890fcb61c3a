"""How units of measurement are written after a number, and what each one measures."""

_SPELLINGS = {
    "area": """
        m², m2, ㎡, qm, mq, sqm, sq m, sq. m, km², km2, cm², cm2, mm², ft², ft2, sqft, sq ft, sq. ft, sq.ft,
        sf, sq yd, sq mi, sq km, square feet, square foot, square meters, square metres, square miles, ha,
        hectare, hectares, acre, acres, ac, м², м2, кв.м, кв. м, кв м, км², га, сот, 平米, 平方米, 坪, 평, 畳,
        帖, م², م2, متر مربع, מ"ר, ตร.ม, ตร.ว, marla, kanal
    """,
    "length": """
        nm, µm, μm, mm, cm, m, km, kms, in, inch, inches, ", ″, ”, ft, feet, foot, yd, yds, yards, mi, mile,
        miles, meter, meters, metre, metres, mètres, metros, metri, kilometers, kilometres, zoll, pouces,
        pulgadas, мм, см, м, км, 毫米, 厘米, 米, 公里, كم, سم, متر
    """,
    "mass": """
        µg, μg, mcg, mg, g, gr, gm, gram, grams, gramm, kg, kgs, kilo, kilos, t, ton, tons, tonne, tonnes, oz,
        ounce, ounces, lb, lbs, ct, carat, мг, г, гр, кг, т, 克, 千克, 公斤, 斤, كجم, كغ, جم
    """,
    "volume": """
        ml, cl, dl, l, L, ltr, liter, liters, litre, litres, litros, litri, cc, ccm, cm³, cm3, m³, m3, ft³,
        cu ft, cu. ft, fl oz, fl. oz, gal, gallon, gallons, qt, мл, л, м³, м3, 毫升, 升, مل, لتر
    """,
    "duration": """
        ms, s, sec, secs, second, seconds, min, mins, minute, minutes, h, hr, hrs, hour, hours, d, day, days,
        wk, wks, week, weeks, mo, mos, month, months, yr, yrs, year, years, sek, sekunden, minuten, std,
        stunde, stunden, tag, tage, woche, wochen, monat, monate, jahr, jahre, secondes, heure, heures, jour,
        jours, semaine, semaines, mois, an, ans, segundos, minuto, minutos, hora, horas, día, días, dia, dias,
        semana, semanas, mes, mês, meses, año, años, ano, anos, minuti, ora, ore, giorno, giorni, mesi, anni,
        uur, dagen, weken, maanden, jaar, godz, dni, dk, dakika, saat, gün, сек, мин, минут, минуты, ч, час,
        часа, часов, день, дня, дней, мес, лет, 秒, 分, 分钟, 分鐘, 時間, 小时, 小時, 天, 日間, ヶ月,
        초, 분, 시간, دقيقة, ساعة
    """,
    "data size": """
        B, byte, bytes, kb, mb, gb, tb, pb, kib, mib, gib, tib, Ko, Mo, Go, To, кб, мб, гб, тб
    """,
    "data rate": "bps, kbps, mbps, gbps, kbit/s, mbit/s, gbit/s, kb/s, mb/s, gb/s",
    "speed": "km/h, kmh, kph, mph, m/s, kn, kt, kts, knots, rpm, км/ч, м/с",
    "power": "W, kw, MW, GW, watt, watts, hp, bhp, PS, cv, ch, pk, вт, квт, л.с",
    "energy": "wh, kwh, mwh, gwh, kj, cal, kcal, calories, btu, ккал",
    "charge": "mah, Ah, мач",
    "voltage": "V, kv, volt, volts",
    "frequency": "hz, khz, mhz, ghz, bpm, fps, гц, мгц, ггц",
    "temperature": "°, °c, °f, ℃, ℉",
    "pressure": "bar, mbar, hpa, kpa, mpa, psi, mmhg",
    "light": "lm, lumen, lumens, lux, nits",
    "loudness": "db, dba",
    "resolution": "px, dpi, ppi, mp, megapixels",
    "consumption": "mpg, l/100km, l/100 km, km/l, kmpl, g/km",
}

# A unit that is in lower case here may be written in any case; the others only as they are.
UNITS = {unit.strip(): kind for kind, units in _SPELLINGS.items() for unit in units.split(",")}


def kind_of_unit(unit: str) -> str | None:
    """What a unit measures: "area" for "m²" and for "Sq. Ft."."""
    unit = unit.removesuffix(".")
    # A lone capital is seldom the unit of its small letter: 5M is five million, and 5G a network.
    return UNITS.get(unit) or (UNITS.get(unit.lower()) if len(unit) > 1 else None)


# Those who write these also group thousands with a comma.
IMPERIAL = frozenset("mi mile miles ft feet ft² sqft sf lb lbs acres yards yd mph gal".split())
