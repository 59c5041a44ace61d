"""Writes Rust that compiles only while the public API in rustdoc's JSON still holds.

    python3 released/pin_api.py target/doc CRATE... > api.rs

It names every public path, and pins each signature, field, variant and trait implementation.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rust_syntax import Json, Syntax, angled, variant

UNSTABLE_TRAITS = {"StructuralPartialEq", "Freeze", "UnsafeUnpin", "TrivialClone", "Drop"}
OPTIONAL_CRATES = ("image", "mint", "serde")
NO_GENERICS: Json = {"params": [], "where_predicates": []}


class Crate:
    def __init__(self, file: Path, workspace: dict[str, "Crate"]) -> None:
        self.json: Json = json.loads(file.read_text())
        self.name, self.workspace = file.stem, workspace
        self.root = self.item(self.json["root"])
        self.syntax = Syntax(self.path_of)
        # Each own item's shortest public path, by the path at which it is defined.
        self.public: dict[str, tuple[str, Json]] = {}

    def item(self, number: int) -> Json:
        found: Json = self.json["index"][str(number)]
        return found

    def definition(self, number: int) -> list[str]:
        return list(self.json["paths"][str(number)]["path"])

    def walk(self, module: Json, prefix: str) -> Iterator[tuple[str, "Crate", Json | None]]:
        """Every public path under a module, with its item if that is in this crate."""
        for item in map(self.item, module["inner"]["module"]["items"]):
            kind, it = variant(item["inner"])
            target: Json | None = item
            if kind == "use":
                target = self.json["index"].get(str(it["id"]))
            path = f"{prefix}::{it['name'] if kind == 'use' else item['name']}"
            yield path, self, target
            if target and "module" in target["inner"]:
                yield from self.walk(target, path)
            elif kind == "use" and (other := self.workspace.get(it["source"])):
                yield from other.walk(other.root, path)

    def find_public_paths(self) -> None:
        paths = sorted(self.walk(self.root, self.name), key=lambda found: found[0].count("::"))
        for path, crate, item in paths:
            if item and crate is self:
                self.public.setdefault("::".join(self.definition(item["id"])), (path, item))

    def path_of(self, number: int) -> str:
        parts = self.definition(number)
        if parts[0] in self.workspace:
            return self.workspace[parts[0]].public["::".join(parts)][0]
        if parts[0] in ("core", "alloc", "std"):
            return f"std::{parts[1]}::{parts[-1]}"
        if parts[0] == "bevy_ecs":
            return f"bevy::ecs::{parts[1]}::{parts[-1]}"
        if parts[0].startswith("bevy_") or parts[0] == "glam":
            return f"bevy::{parts[0].removeprefix('bevy_').replace('glam', 'math')}::{parts[-1]}"
        return f"{parts[0].removesuffix('_core')}::{parts[-1]}"


def function(syntax: Syntax, path: str, it: Json, outer: Json = NO_GENERICS) -> str:
    """A function with the same signature, which calls the real one."""
    inputs, scopes = it["sig"]["inputs"], (outer, it["generics"])
    lifetimes = ["'o"] * ("'o" in syntax.own_type)
    types = [syntax.type(kind) for _, kind in inputs]
    output = syntax
    if inputs and inputs[0][0] == "self" and types[0].startswith("&") and types[0][1] != "'":
        output = replace(syntax, elided="'s")
        lifetimes, types[0] = [*lifetimes, "'s"], output.type(inputs[0][1])
    own = syntax.parameters(it["generics"])
    named = angled([each.split(":")[0] for each in own if not each.startswith("'")])
    declared = ", ".join(f"a{index}: {kind}" for index, kind in enumerate(types))
    passed = ", ".join(f"a{index}" for index in range(len(types)))
    return (
        f"{'const ' * it['header']['is_const']}fn f{angled(lifetimes + syntax.parameters(*scopes))}"
        f"({declared}) -> {output.type(it['sig']['output'])}{syntax.where(*scopes)} "
        f"{{ {path}{named and f'::{named}'}({passed}) }}"
    )


def implementation(crate: Crate, it: Json) -> Iterator[str]:
    own = replace(crate.syntax, elided="'o").type(it["for"])
    syntax = replace(crate.syntax, own_type=own)
    items = [crate.item(number) for number in it["items"] if str(number) in crate.json["index"]]
    if it["trait"] is None:
        for item in items:
            kind, member = variant(item["inner"])
            path = f"<{own}>::{item['name']}"
            if kind == "function":
                yield function(syntax, path, member, it["generics"])
            else:
                yield f"const C: {syntax.type(member['type'])} = {path};"
    elif not (it["blanket_impl"] or it["is_negative"] or it["trait"]["path"] in UNSTABLE_TRAITS):
        syntax = replace(syntax, elided="'o")
        types = [(item["name"], item["inner"].get("assoc_type")) for item in items]
        # An iterator's own type may name private constants, and its items are what users rely on.
        types = [(name, each) for name, each in types if each and name != "IntoIter"]
        given = tuple(f"{name} = {syntax.type(each['type'])}" for name, each in types)
        trait = syntax.path(it["trait"], given)
        parameters = ["'o"] * ("'o" in own + trait) + syntax.parameters(it["generics"])
        yield (
            f"fn f{angled(parameters)}(it: Box<{own}>) -> Box<impl {trait} + ?Sized>"
            f"{syntax.where(it['generics'])} {{ it }}"
        )


def fields(crate: Crate, path: str, own: str, item: Json, generics: Json) -> Iterator[str]:
    """Reads the fields of a struct or a variant, and builds one if users may."""
    kind, it = variant(variant(item["inner"])[1]["kind"])
    numbers = it if kind == "tuple" else it["fields"] if it else []
    found = [crate.item(number) for number in numbers if number is not None]
    is_whole = len(found) == len(numbers) and not (
        isinstance(it, dict) and it["has_stripped_fields"]
    )
    syntax = replace(crate.syntax, own_type=own)
    types = [syntax.type(field["inner"]["struct_field"]) for field in found]
    pattern = "".join(f"{field['name']}: a{index}, " for index, field in enumerate(found))
    head = f"fn f{angled(syntax.parameters(generics))}"
    if is_whole and "non_exhaustive" not in item["attrs"]:
        declared = ", ".join(f"a{index}: {each}" for index, each in enumerate(types))
        yield f"{head}({declared}) -> {own} {{ {path} {{ {pattern}}} }}"
    elif found or "variant" in item["inner"]:
        reads = "".join(f"let _: &{each} = a{index}; " for index, each in enumerate(types))
        yield f"{head}(it: &{own}) {{ if let {path} {{ {pattern}.. }} = it {{ {reads}}} }}"


def data_type(crate: Crate, path: str, item: Json) -> Iterator[str]:
    kind, it = variant(item["inner"])
    own = path + angled([parameter["name"] for parameter in it["generics"]["params"]])
    if kind == "struct":
        yield from fields(crate, path, own, item, it["generics"])
        return
    variants = [crate.item(number) for number in it["variants"]]
    for each in variants:
        yield from fields(crate, f"{path}::{each['name']}", own, each, it["generics"])
    if "non_exhaustive" not in item["attrs"]:
        arms = " | ".join(f"{path}::{each['name']} {{ .. }}" for each in variants)
        parameters = angled(crate.syntax.parameters(it["generics"]))
        yield f"fn f{parameters}(it: &{own}) {{ match it {{ {arms} => {{}} }} }}"


def trait(crate: Crate, path: str, it: Json) -> Iterator[str]:
    """Implements a trait twice: with only what it requires, and with all that it has."""
    syntax = crate.syntax
    required: list[str] = []
    provided: list[str] = []
    for item in map(crate.item, it["items"]):
        kind, member = variant(item["inner"])
        if kind == "function":
            inputs = ", ".join(
                f"{'self' if name == 'self' else '_'}: {syntax.type(each)}"
                for name, each in member["sig"]["inputs"]
            )
            generics, has_default = member["generics"], member["has_body"]
            text = (
                f"fn {item['name']}{angled(syntax.parameters(generics))}({inputs}) -> "
                f"{syntax.type(member['sig']['output'])}{syntax.where(generics)} {{ loop {{}} }}"
            )
        else:
            has_default = member["value"] is not None
            text = f"const {item['name']}: {syntax.type(member['type'])} = {member['value']};"
        (provided if has_default else required).append(text)
    bounds = syntax.bounds(it["bounds"])
    own = "#[derive(Clone)] " * ("Clone" in bounds) + "struct T {} "
    own += "pixelpond_geom::stable_hash!(T {}); " * ("StableHash" in bounds)
    for members in (required, required + provided):
        yield f"{own}impl {path} for T {{ {' '.join(members)} }}"
    if it["is_dyn_compatible"]:
        yield f"fn f(_: &dyn {path}) {{}}"


def pins(crate: Crate) -> Iterator[str]:
    implementations: list[int] = []
    for path, item in crate.public.values():
        kind, it = variant(item["inner"])
        if kind == "function":
            yield function(crate.syntax, path, it)
        elif kind == "constant":
            yield f"const C: {crate.syntax.type(it['type'])} = {path};"
        elif kind == "trait":
            yield from trait(crate, path, it)
            implementations += it["implementations"]
        elif kind in ("struct", "enum"):
            yield from data_type(crate, path, item)
            implementations += it["impls"]
        elif kind not in ("module", "macro"):
            raise ValueError(f"{path} is a {kind}, which cannot be pinned yet")
    for number in dict.fromkeys(implementations):
        yield from implementation(crate, crate.item(number)["inner"]["impl"])


def main(folder: str, *names: str) -> None:
    workspace: dict[str, Crate] = {}
    for file in sorted(Path(folder).glob("*.json")):
        workspace[file.stem] = Crate(file, workspace)
    for crate in workspace.values():
        crate.find_public_paths()
    print("// Written by released/pin_api.py. A line that stops compiling is a broken promise.")
    for crate in (workspace[name] for name in names):
        for path, _, _ in crate.walk(crate.root, crate.name):
            print(f"use {path} as _;")
        for pin in dict.fromkeys(pins(crate)):
            needed = [name for name in OPTIONAL_CRATES if f" {name}::" in pin.replace("<", " ")]
            gate = "".join(f'#[cfg(feature = "{name}")] ' for name in needed)
            print(f"{gate}const _: () = {{ {pin} }};")


if __name__ == "__main__":
    main(*sys.argv[1:])
