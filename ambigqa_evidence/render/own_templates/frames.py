"""The arguments of a template or a module. Each is expanded when it is first read, as most never are."""

from collections.abc import Callable, Mapping

from ambigqa_evidence.render.own_templates.syntax import Argument, Tree
from ambigqa_evidence.render.templates.mediawiki.titles import Title
from ambigqa_evidence.wiki.conditions import WHITE_SPACE

Expand = Callable[[Tree, "Frame"], str]


class Frame:
    """One call's arguments. They are written in the `parent`, so that is where they are expanded."""

    __slots__ = ("_values", "arguments", "callers", "parent", "title")

    def __init__(self, title: Title, parent: "Frame | None" = None, values: Mapping[str, str] | None = None) -> None:
        """`values` are arguments that need no expansion."""
        self.title = title
        self.parent = parent
        self.callers: tuple[Title, ...] = (*parent.callers, title) if parent else ()
        self._values = dict(values or {})
        self.arguments = {name: Argument(name, value) for name, value in self._values.items()}

    def child(self, title: Title, arguments: tuple[Argument, ...], expand: Expand) -> "Frame":
        frame = Frame(title, self)
        position = 0
        for argument in arguments:
            if argument.name is None:
                position += 1
                frame.arguments[str(position)] = argument
            else:
                frame.arguments[expand(argument.name, self).strip(WHITE_SPACE)] = argument
        return frame

    def value(self, name: str, expand: Expand) -> str | None:
        """An argument's text, trimmed if it is named."""
        value = self._values.get(name)
        if value is None and self.parent and (argument := self.arguments.get(name)):
            value = expand(argument.value, self.parent)
            value = self._values[name] = value if argument.name is None else value.strip(WHITE_SPACE)
        return value

    def values(self, expand: Expand) -> dict[str, str]:
        return {name: self.value(name, expand) or "" for name in self.arguments}
