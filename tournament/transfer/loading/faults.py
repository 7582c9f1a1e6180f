"""What can be wrong with an export, and the refusal that names its place."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain

from pydantic import BaseModel, ValidationError

from scoring import Refusal
from scoring.refusals import shown
from tournament.transfer.parts import Item, Part
from tournament.transfer.spool import Model, Path, Spool


class Fault(Exception):
    """Something wrong with a part, or with one of its keys."""

    def __init__(self, part: Part, problem: str, key: str = "") -> None:
        self.part, self.problem, self.key = part, problem, key


@contextmanager
def placing_faults(document: Part, spool: Spool) -> Iterator[None]:
    """Turn a `Fault` or validation error into a refusal that gives its path in the document."""
    try:
        yield
    except Fault as fault:
        path, item = spool.reading
        parts = chain(_parts(item, path) if item else (), _parts(document, ()))
        path = next(path for path, part in parts if part is fault.part)
        raise refusal_at((*path, fault.key), fault.problem) from None
    except ValidationError as error:
        raise refusal_at(*_explained(error, spool.reading[0])) from None


def validated(model: type[Model], data: object, spool: Spool) -> Model:
    try:
        return model.model_validate(data, context=spool)
    except ValidationError as error:
        raise refusal_at(*_explained(error)) from None


@contextmanager
def blaming(part: Part, key: str) -> Iterator[None]:
    """Turn a refusal or validation error into a `Fault` at this part and key."""
    try:
        yield
    except Refusal as refusal:
        raise Fault(part, f"is wrong. {refusal.message.removesuffix('.')}", key) from None
    except ValidationError as error:
        path, problem = _explained(error, (key,))
        raise Fault(part, problem, ".".join(map(str, path))) from None


def link(part: Part, key: str, rows: Mapping[int, Item]) -> Item:
    """The row that an id in the document stands for."""
    number = getattr(part, key)
    if number not in rows:
        raise Fault(part, f"is {number}, but the file has nothing with that number", key)
    return rows[number]


def optional_link(part: Part, key: str, rows: Mapping[int, Item]) -> Item | None:
    return None if getattr(part, key) is None else link(part, key, rows)


def check_unique(parts: Collection[Part], *keys: str) -> None:
    for key in keys:
        taken = set()
        for part in parts:
            if (value := getattr(part, key)) in taken:
                raise Fault(part, f"is {shown(value)}, which an earlier one already has", key)
            taken |= {value} - {None}


def check_choice(part: Part, key: str, choices: Collection[str]) -> None:
    if (value := getattr(part, key)) not in choices:
        raise Fault(part, f"must be one of {', '.join(choices)}, not {shown(value)}", key)


def _explained(error: ValidationError, within: Path = ()) -> tuple[Path, str]:
    first = error.errors()[0]
    match first["type"]:
        case "missing":
            problem = "is missing"
        case "value_error":
            problem = str(first["ctx"]["error"])
        case "model_type" | "dict_type":
            problem = f"must be an object, not {shown(first['input'])}"
        case _:
            problem = f"is wrong. {first['msg']} (it is {shown(first['input'])})"
    return (*within, *first["loc"]), problem


def _parts(part: BaseModel, path: Path) -> Iterator[tuple[Path, BaseModel]]:
    yield path, part
    for key, value in part:
        for index, item in enumerate(value) if isinstance(value, list) else [("", value)]:
            if isinstance(item, Part):
                yield from _parts(item, (*path, key, index))


def refusal_at(path: Path, problem: str, code: str = "bad_input") -> Refusal:
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path if step != "")
    return Refusal(code, f"{place.removeprefix('.') or 'The file'} {problem}.")
