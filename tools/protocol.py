"""Write the TypeScript for each `schema.py` of the sessions: python -m tools.protocol"""

import dataclasses
import json
from collections import abc, defaultdict
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from tabletop_widgets import session
from tabletop_widgets.session.schema import Request

SESSION = Path(session.__file__).parent
TARGET = SESSION.parents[1] / "js" / "src" / "protocol"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def file_of(module: str) -> str:
    """`session.room.schema` becomes room.ts, and `session.schema` session.ts."""
    return module.split(".")[-2]


class Script:
    """The TypeScript for one module."""

    def __init__(self, module: str) -> None:
        self.module = module
        self.imports: dict[str, set[str]] = defaultdict(set)

    def type(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type, parts)))
        if origin in (list, abc.Sequence) or (origin is tuple and parts[-1] is ...):
            return f"Array<{self.type(parts[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.type, parts))}]"
        if origin in (dict, abc.Mapping):
            return f"Record<string, {self.type(parts[1])}>"
        if hint in PLAIN:
            return PLAIN[hint]
        if not hint.__module__.endswith(".schema"):
            raise TypeError(f"{self.module} uses {hint}, which no schema declares.")
        if hint.__module__ != self.module:
            self.imports[file_of(hint.__module__)].add(hint.__name__)
        return hint.__name__

    def interface(self, shape: type) -> str:
        lines = [f'type: "{shape.type()}";'] if issubclass(shape, Request) else []
        for name, hint in get_type_hints(shape).items():
            if name != "buffers":  # files travel beside a message
                lines.append(f"{name}{'?' * (name in optional(shape))}: {self.type(hint)};")
        body = "".join(f"  {line}\n" for line in lines)
        return f"export interface {shape.__name__} {{\n{body}}}\n"

    def text(self) -> str:
        own = [each for each in vars(import_module(self.module)).values() if self.declares(each)]
        parts = list(map(self.interface, own))
        if requests := [shape.__name__ for shape in own if issubclass(shape, Request)]:
            parts.append(f"export type Request = {' | '.join(requests)};\n")
        imports = "".join(
            f'import type {{ {", ".join(sorted(names))} }} from "./{file}";\n'
            for file, names in sorted(self.imports.items())
        )
        head = f"// Generated from {self.module} by `python -m tools.protocol`.\n{imports}"
        return "\n".join([head, *parts])

    def declares(self, shape: Any) -> bool:
        is_shape = is_typeddict(shape) or dataclasses.is_dataclass(shape)
        return is_shape and shape.__module__ == self.module and shape is not Request


def optional(shape: type) -> set[str]:
    if is_typeddict(shape):
        return set(shape.__optional_keys__)
    defaults = ((f.name, f.default, f.default_factory) for f in dataclasses.fields(shape))
    return {name for name, *given in defaults if given != [dataclasses.MISSING] * 2}


def scripts() -> dict[Path, str]:
    """What each generated file should hold."""
    paths = (
        path.relative_to(SESSION.parents[1]) for path in sorted(SESSION.parent.rglob("schema.py"))
    )
    modules = [".".join(path.with_suffix("").parts) for path in paths]
    return {TARGET / f"{file_of(module)}.ts": Script(module).text() for module in modules}


if __name__ == "__main__":
    TARGET.mkdir(exist_ok=True)
    for old in TARGET.glob("*.ts"):
        old.unlink()
    for path, text in scripts().items():
        path.write_text(text, encoding="utf-8", newline="\n")
