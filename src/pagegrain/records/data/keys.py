"""What keys say: their words, the meanings of those, and short names for columns."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from pagegrain.records.data.candidates import EACH, GROUP, JOINED
from pagegrain.records.data.flattening import Path
from pagegrain.records.data.texts import cell_text

_MEANINGS = {
    "title": "title name headline heading subject caption titel titre titulo nome nombre naam nazwa",
    "text": "description summary abstract excerpt snippet synopsis body plot subtitle overview teaser",
    "link": "url link href uri permalink",
    "image": "image images img photo photos picture pictures thumbnail thumbnails thumb poster cover artwork "
    "logo imagem imagen bild",
    "price": "price prices cost rent salary fee preis prix precio prezzo preco amount",
    "date": "date time published created updated start end year timestamp datetime begin duration",
    "maker": "author authors artist artists creator provider manufacturer byline brand company "
    "employer seller publisher channel owner",
    "place": "location address city street suburb district postcode country region venue "
    "latitude longitude lat lng lon",
    "kind": "category categories genre genres tags format status availability",
    "figure": "rating score votes reviews views rank number area rooms stars comments",
    # Of a list's keys:
    "results": "results result items products hits records entries edges nodes docs listings list data rows "
    "features events posts articles jobs offers search episodes tracks schedule programs contents",
    "choices": "facets facet filters filter aggregations aggs buckets options refinements sort sorts sorting "
    "values choices suggestions countries currencies",
    "menu": "menu menus nav navigation breadcrumb breadcrumbs footer header links tabs routes pagination seo",
    "aside": "related similar recommended recommendations featured promo promotions banners ads included "
    "popular trending sponsored",
    "setting": "translations i18n locales locale languages messages config settings experiments flags "
    "consent cookies vendors styles assets",
    "technical": "typename tracking analytics impression impressions metrics telemetry beacon gtm "
    "utm token cursor hash checksum etag nonce csrf css classname blurhash debug experiment",
}
_MEANING_OF = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}

# Words that say how a value is packed, not what it is.
_PACKING = frozenset(
    "node nodes edges item items data attributes attribute fields properties props resource source embedded "
    "value values text plain_text simple_text content rendered raw runs def t".split()
)
_OF_ITS_HOLDER = frozenset(["name", "label", "display_name"])  # `author.name` is the author
_ADDRESS_KEYS = frozenset(["url", "src", "href", "uri", "link"])
_PLURALS = frozenset("images photos pictures thumbnails urls links authors artists genres".split())
_AXES: dict[object, str] = {0: "longitude", 1: "latitude"}  # in GeoJSON
_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])\d*|[^\W_][^\WA-Z_]*")


@lru_cache(maxsize=4096)
def words_of(key: str) -> tuple[str, ...]:
    """`imageURL`, `image_url` and `ImageUrl` are all "image" and "url"."""
    return tuple(word.lower() for word in _WORD.findall(key[:200]))


def meanings_of(key: str) -> set[str]:
    return {meaning for word in words_of(key) if (meaning := _MEANING_OF.get(word))}


def keys_of(path: Path) -> list[str]:
    """The steps of a path that say something, in lower case with underscores."""
    steps = [step[1] if isinstance(step, tuple) else step for step in path if not isinstance(step, int)]
    keys = ["_".join(words_of(step)) for step in steps if step not in (EACH, JOINED, GROUP)]
    return [key for key in keys if key and key not in _PACKING] or [key for key in keys if key][-1:]


def dotted(path: Path) -> str:
    """A path as a user would write it: `price.net`, `images.url.0`."""
    steps = [step[1] if isinstance(step, tuple) else "group" if step == GROUP else step for step in path]
    return cell_text(".".join(map(str, steps)))


def short_names(paths: Sequence[Path], beside: Sequence[Path] = ()) -> list[str]:
    """A name for each path, of as few of its last keys as tell it from the others and from those `beside`."""
    taken = set(short_names(beside)) if beside else set()
    paths = _unwrapped([*paths, *beside])[: len(paths)]
    every = set(paths)
    choices = [_names_for(path, every) for path in paths]
    names = [""] * len(paths)
    repeats: Counter[str] = Counter()
    # The plainest name goes to the field that lies nearest the top.
    for number in sorted(range(len(paths)), key=lambda number: len(keys_of(paths[number]))):
        name = next((name for name in choices[number] if name not in taken), choices[number][-1])
        while name in taken:
            repeats[choices[number][-1]] += 1
            name = f"{choices[number][-1]}_{repeats[choices[number][-1]] + 1}"
        names[number] = name
        taken.add(name)
    return names


def _unwrapped(paths: Sequence[Path]) -> Sequence[Path]:
    """Without the keys that most paths start with, which only wrap the record."""
    for wrapper, count in Counter(path[0] for path in paths if len(keys_of(path)) > 1).most_common(1):
        if count > max(0.6 * len(paths), 3) and wrapper != GROUP:
            return _unwrapped(
                [path[1:] if path[0] == wrapper and len(keys_of(path)) > 1 else path for path in paths]
            )
    return paths


def _names_for(path: Path, paths: set[Path]) -> list[str]:
    """From the shortest that is clear to the longest."""
    keys = keys_of(path) or ["value"]
    if path[-3:-1] == ("geometry", "coordinates") and (axis := _AXES.get(path[-1])):
        return [axis, f"geometry_{axis}"]
    if keys[-1].endswith("_text") and meanings_of(keys[-1].removesuffix("_text")):
        keys[-1] = keys[-1].removesuffix("_text")
    if path[0] == GROUP:
        keys = ["group", *keys]
    pictures = [number for number, key in enumerate(keys[:-1]) if "image" in meanings_of(key)]
    if pictures and (keys[-1] in _ADDRESS_KEYS or not meanings_of(keys[-1])):
        first = [keys[pictures[0]]] if keys[-1] in _ADDRESS_KEYS else [keys[pictures[0]], keys[-1]]
    elif len(keys) > 1 and keys[-1] in _OF_ITS_HOLDER and meanings_of(keys[-2]):
        first = keys[-2:-1]
    else:
        first = keys[-1:] if _stands_alone(keys) else keys[-2:]
    names = [_joined(first), *(_joined(keys[-count:]) for count in range(len(first) + 1, len(keys) + 1))]
    if path[-1] == 0 and names[0] in _PLURALS:
        names.insert(0, names[0][:-1])
    if isinstance(path[-1], int) and (path[-1] or (*path[:-1], 1) in paths):
        return [f"{name}_{path[-1] + 1}" for name in names]
    return [f"{name}_all" for name in names] if (*path, 0) in paths else names


def _stands_alone(keys: list[str]) -> bool:
    """`average_rating` and `city` are clear wherever they stand. `total` and `name` are not."""
    return len(keys) == 1 or "_" in keys[-1] or bool(meanings_of(keys[-1]) - {"title", "link", "results"})


def _joined(keys: list[str]) -> str:
    return "_".join(dict.fromkeys("_".join(keys).split("_")))
