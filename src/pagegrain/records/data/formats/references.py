"""Data whose parts point to one another, joined up: Nuxt's arrays, Apollo's and Relay's caches."""

from pagegrain.records.data.formats.json_text import Json, containers

_MOST_WRAPPERS = 10  # around one value
_AS_WRITTEN = ("Date", "BigInt", "RegExp", "Object", "URL")


def is_flat(value: Json) -> bool:
    """Whether an array is in devalue's form, where objects hold only positions in the array."""
    if not isinstance(value, list) or len(value) < 3:
        return False
    first = value[0]
    if isinstance(first, list):
        return len(first) == 2 and first[0] in ("Reactive", "ShallowReactive") and first[1] == 1
    members = list(first.values()) if isinstance(first, dict) else []
    return (
        1 in members
        and all(type(member) is int and member < len(value) for member in members)
        and any(isinstance(one, str) for one in value)
    )


def unflatten(flat: list[Json]) -> Json:
    """The value that devalue, which Nuxt 3 and SvelteKit use, wrote as a flat array."""
    built = [_shell(one) for one in flat]

    def at(position: Json) -> Json:
        for _ in range(_MOST_WRAPPERS):
            if type(position) is not int or not 0 <= position < len(flat):
                break  # A negative one stands for undefined, NaN or the like.
            if not _is_wrapper(flat[position]):
                return built[position]
            position = flat[position][1]
        return None

    for written, value in zip(flat, built, strict=True):
        if isinstance(written, dict):
            value.update((key, at(position)) for key, position in written.items())
        elif isinstance(value, dict):
            for key, position in zip(written[1::2], written[2::2], strict=False):
                name = at(key) if written[0] == "Map" else key
                if isinstance(name, str | int):
                    value[str(name)] = at(position)
        elif isinstance(value, list):
            value.extend(map(at, written[1:] if written[:1] == ["Set"] else written))
    return at(0)


def _shell(written: Json) -> Json:
    """A plain value, or the empty object or array that others can point to before it is filled."""
    if not isinstance(written, list):
        return {} if isinstance(written, dict) else written
    if not written or not isinstance(written[0], str) or written[0] == "Set":
        return []
    if written[0] in ("Map", "null"):
        return {}
    is_plain = len(written) > 1 and written[0] in _AS_WRITTEN and isinstance(written[1], str | int | float)
    return written[1] if is_plain else None


def _is_wrapper(written: Json) -> bool:
    """Such as `["Ref", 7]`: a type of the framework's own, around the value at 7."""
    is_typed = isinstance(written, list) and len(written) == 2 and isinstance(written[0], str)
    return is_typed and written[0] not in ("Set", *_AS_WRITTEN)


def link_entities(root: Json) -> None:
    """Put each entity of a normalized cache in the place of the references to it."""
    everything = containers(root)
    places = [
        (container, key, name)
        for container in everything
        for key, value in (container.items() if type(container) is dict else enumerate(container))
        if type(value) is dict and (name := _referred_to(value)) is not None
    ]
    wanted = {one for *_, name in places for one in (name if isinstance(name, list) else [name])}
    entities: dict[str, Json] = {}
    for container in everything if places else ():
        if type(container) is dict:
            for name in container.keys() & wanted:
                if type(container[name]) is dict:
                    entities.setdefault(name, container[name])
    for container, key, name in places:
        container[key] = (
            list(map(entities.get, name)) if isinstance(name, list) else entities.get(name, container[key])
        )


def _referred_to(value: dict[str, Json]) -> str | list[str] | None:
    if isinstance(names := value.get("__refs"), list):  # Relay
        return [name for name in names if isinstance(name, str)]
    is_of_apollo_2 = "generated" in value and value.get("type") == "id"
    name = value.get("id" if is_of_apollo_2 else "__ref")
    return name if isinstance(name, str) else None
