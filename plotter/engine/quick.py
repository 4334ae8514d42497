"""Quick constructors for the frozen values that a log holds by the thousand."""

from dataclasses import field, fields, make_dataclass
from typing import Any, TypeVar, cast

T = TypeVar("T")


def quick(frozen: type[T]) -> type[T]:
    """Call the result as the class itself, which has slots and no `__post_init__`. It gives a real instance.

    A frozen dataclass sets each field through `object.__setattr__`. This fills an unfrozen twin with the same
    slots, which is much faster, and then gives it the frozen class.
    """

    def freeze(self: Any) -> None:
        self.__class__ = frozen

    twins = [(each.name, each.type, field(default=each.default)) for each in fields(cast(Any, frozen))]
    return make_dataclass(frozen.__name__, twins, namespace={"__post_init__": freeze}, slots=True)
