"""Random JSON that fits a pydantic model, and ways to break it."""

from functools import cache

from pydantic import TypeAdapter

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Zoë 🎲", "שרה", "O'Neil", "<b>{0}</b>", "W" * 40, "100%s"]
# Mostly small, so that they are often a seat, a bid or a count that the table has.
_NUMBERS = [0, 0, 0, 1, 1, 1, 2, 3, 5, 500]
_ODD_TEXT = ["", " ", "\ud800", "\0", "{}", "{9}", "%", "²", "٣", "ß", "1", "x" * 5_000]
_ODD_NUMBERS = [-1, 0, 9, 2**31, 2**63, -(2**63) - 1, 10**30, 1.5, 1e308, float("nan"), float("inf")]


@cache
def schema_of(model):
    return TypeAdapter(model).json_schema()


def fitting(model, random, **known):
    """A value that fits the model's JSON Schema. `known` has, by field name, values that a schema cannot
    tell, such as a table's move number."""
    definitions = schema_of(model).get("$defs", {})

    def make(schema):
        if "$ref" in schema:
            return make(definitions[schema["$ref"].rpartition("/")[2]])
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return make(random.choice(choices))
        if "const" in schema or "enum" in schema:
            return random.choice(schema.get("enum") or [schema["const"]])
        match schema.get("type"):
            case "object":
                return {
                    name: known[name] if name in known else make(field)
                    for name, field in schema.get("properties", {}).items()
                    if name in schema.get("required", ()) or random.random() < 0.5
                }
            case "array" if "prefixItems" in schema:
                return [make(item) for item in schema["prefixItems"]]
            case "array":
                length = min(max(random.randint(2, 4), schema.get("minItems", 0)), schema.get("maxItems", 4))
                return [make(schema["items"]) for _ in range(length)]
            case "integer" | "number":
                number = random.choice(_NUMBERS)
                return min(max(number, schema.get("minimum", number)), schema.get("maximum", number))
            case "string":
                return random.choice(NAMES)
            case "boolean":
                return random.random() < 0.5
            case "null":
                return None
        return junk(random)

    return make(schema_of(model))


def junk(random, depth=2):
    """Any JSON value."""
    kind = random.randrange(5 if depth else 3)
    if kind < 3:
        return random.choice([_ODD_TEXT, _ODD_NUMBERS, [None, True, False]][kind])
    items = [junk(random, depth - 1) for _ in range(random.randrange(3))]
    return items if kind == 3 else {random.choice(_ODD_TEXT): item for item in items}


def broken(value, random):
    """A copy with one part, at any depth, replaced by junk, left out or added."""
    if not value or not isinstance(value, dict | list) or random.random() < 0.1:
        return junk(random)
    copy = value.copy()
    key, chance = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy))), random.random()
    if chance < 0.7:
        copy[key] = broken(copy[key], random)
    elif chance < 0.85:
        del copy[key]
    elif isinstance(copy, dict):
        copy[random.choice(_ODD_TEXT)] = junk(random)
    else:
        copy.append(junk(random))
    return copy
