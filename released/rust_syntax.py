"""Prints the types, bounds and generics of rustdoc's JSON as Rust source."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


def variant(node: Json | str) -> tuple[str, Any]:
    """The name and the content of one of the JSON's enums."""
    return (node, None) if isinstance(node, str) else next(iter(node.items()))


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


@dataclass(frozen=True)
class Syntax:
    path_of: Callable[[int], str]
    """The public path of the item with an id."""
    own_type: str = "Self"
    elided: str = "'_"
    """What a lifetime that was left out is called."""

    def lifetime(self, name: str | None) -> str:
        return self.elided if name in (None, "'_") else str(name)

    def type(self, node: Json | None) -> str:
        if node is None:
            return "()"
        kind, it = variant(node)
        match kind:
            case "primitive":
                return "!" if it == "never" else str(it)
            case "generic":
                return self.own_type if it == "Self" else str(it)
            case "resolved_path":
                return self.path(it)
            case "tuple":
                return "(" + "".join(f"{self.type(part)}, " for part in it).rstrip() + ")"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "borrowed_ref":
                lifetime = self.lifetime(it["lifetime"])
                named = "" if lifetime == "'_" else f"{lifetime} "
                target = self.type(it["type"])
                target = f"({target})" if " + " in target else target
                return f"&{named}{'mut ' * it['is_mutable']}{target}"
            case "impl_trait":
                return f"impl {self.bounds(it)}"
            case "dyn_trait":
                return "dyn " + " + ".join(self.path(each["trait"]) for each in it["traits"])
            case "qualified_path":
                own, trait = self.type(it["self_type"]), it["trait"]
                is_named = trait and trait["path"]
                return f"<{own}{f' as {self.path(trait)}' if is_named else ''}>::{it['name']}"
        raise ValueError(f"a type of the kind {kind} cannot be printed")

    def path(self, path: Json, more: tuple[str, ...] = ()) -> str:
        name = self.path_of(path["id"])
        kind, it = variant(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if kind == "parenthesized":
            # A closure's own lifetimes stay left out.
            inner = Syntax(self.path_of, self.own_type)
            inputs = ", ".join(map(inner.type, it["inputs"]))
            return f"{name}({inputs})" + (f" -> {inner.type(it['output'])}" if it["output"] else "")
        constraints = [
            f"{each['name']} = {self.type(each['binding']['equality']['type'])}"
            for each in it["constraints"]
        ]
        return name + angled([*map(self.argument, it["args"]), *constraints, *more])

    def argument(self, node: Json) -> str:
        kind, it = variant(node)
        if kind == "const":
            return str(it["expr"])
        return self.lifetime(it) if kind == "lifetime" else self.type(it)

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(map(self.bound, bounds))

    def bound(self, bound: Json) -> str:
        kind, it = variant(bound)
        if kind == "outlives":
            return self.lifetime(it)
        if kind == "use":
            return f"use<{', '.join(variant(each)[1] for each in it)}>"
        return ("?" if it["modifier"] == "maybe" else "") + self.path(it["trait"])

    def parameters(self, *scopes: Json) -> list[str]:
        """The generic parameters of nested scopes, lifetimes first."""
        declared = []
        for parameter in (each for scope in scopes for each in scope["params"]):
            name, (kind, it) = parameter["name"], variant(parameter["kind"])
            if kind == "const":
                declared.append(f"const {name}: {self.type(it['type'])}")
            elif kind == "lifetime" or not it["is_synthetic"]:
                bounds = " + ".join(it["outlives"]) if kind == "lifetime" else None
                bounds = self.bounds(it["bounds"]) if bounds is None else bounds
                declared.append(f"{name}: {bounds}" if bounds else name)
        return sorted(declared, key=lambda text: not text.startswith("'"))

    def where(self, *scopes: Json) -> str:
        predicates = (each for scope in scopes for each in scope["where_predicates"])
        bounded = (each["bound_predicate"] for each in predicates)
        clauses = [f"{self.type(it['type'])}: {self.bounds(it['bounds'])}" for it in bounded]
        return f" where {', '.join(clauses)}" if clauses else ""
