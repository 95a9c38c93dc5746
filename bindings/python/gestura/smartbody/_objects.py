"""What every scripted object shares: attributes, calls that are ignored, and errors for misspelt names."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from .._core import Error
from .._messages import warn
from ._ignored import Topic, calls, topic_of
from ._values import SrVec, StringVec

T = TypeVar("T")


def suggestion(name: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """The end of a message that offers the nearest name, or nothing."""
    spellings = {other.casefold(): other for other in known}
    nearest = difflib.get_close_matches(name.casefold(), spellings, 1, cutoff)
    return f'; did you mean "{spellings[nearest[0]]}"?' if nearest else ""


class Notes:
    """The warnings of one scene, each of which is given once."""

    def __init__(self) -> None:
        self._given: set[object] = set()

    def has_warned(self, about: object) -> bool:
        return about in self._given

    def warn(self, message: str, about: object = None) -> None:
        if not self.has_warned(about or message):
            self._given.add(about or message)
            warn(message)

    def ignore(self, what: str, topic: Topic) -> None:
        self.warn(f"ignored {what} and the like: {topic.reason}", topic)


class Scripted:
    _ignores: ClassVar[Mapping[Topic, str]] = {}

    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    def _ignored_calls(self) -> Mapping[str, Topic]:
        tables = [vars(kind).get("_ignores", {}) for kind in type(self).__mro__]
        return {call: topic for table in tables for topic, names in table.items() for call in calls(names)}

    def _missing(self, name: str) -> Callable[..., object]:
        if name.startswith("_"):
            raise AttributeError(name)
        ignored = self._ignored_calls()
        if name in ignored:
            return partial(self._ignore, name, ignored[name])
        hint = suggestion(name, [*ignored, *(known for known in dir(self) if not known.startswith("_"))])
        raise AttributeError(f'{type(self).__name__} has no call "{name}" in gestura.smartbody{hint}')

    def _ignore(self, call: str, topic: Topic, *_: object) -> object:
        """The answer lets a script carry on: no, none, an empty list, or an object with the topic's calls."""
        self._notes.ignore(f"{call}()", topic)
        if call.startswith("is"):
            return False
        if re.match(r"get(Num|Joint\w*Speed|Scale$|Fov|\w+Plane|Aspect|Int|Double|Bool)", call):
            return 0
        if re.fullmatch("get(Eye|Center|UpVector|Position|HPR|JointTransition|JointPosition)", call):
            return SrVec()
        return StringVec() if call.endswith("Names") else Ignored(self._notes, topic)

    if not TYPE_CHECKING:  # A type checker would take any name for a call.
        __getattr__ = _missing


class Ignored(Scripted):
    """Stands for an object of a part of SmartBody that Gestura lacks."""

    def __init__(self, notes: Notes, topic: Topic) -> None:
        super().__init__(notes)
        self._topic = topic

    def _ignored_calls(self) -> Mapping[str, Topic]:
        return dict.fromkeys(self._topic.calls, self._topic)


class Registry(Generic[T]):
    """Things of one kind, by name."""

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self.items: dict[str, T] = {}

    def __iter__(self) -> Iterator[T]:
        return iter(list(self.items.values()))

    def add(self, name: str, item: T) -> T:
        self.items[name] = item
        return item

    def add_if_free(self, name: str, item: T) -> bool:
        """False if another has the name."""
        return self.items.setdefault(name, item) is item

    def get(self, name: str) -> T | None:
        return self.items.get(name)

    def require(self, name: str) -> T:
        if name not in self.items:
            raise Error(self.miss(name))
        return self.items[name]

    def miss(self, name: str) -> str:
        return f'no {self._kind} is named "{name}"{suggestion(name, self.items)}'

    def remove(self, name: str) -> None:
        self.items.pop(name, None)

    def names(self) -> StringVec:
        return StringVec(self.items)

    def count(self) -> int:
        return len(self.items)


class SBAttribute(Scripted):
    """A named value of an object."""

    def __init__(self, owner: "SBObject", name: str, value: Any) -> None:
        super().__init__(owner._notes)
        self._owner, self._name, self._value, self._default = owner, name, value, value
        self._valid = StringVec()

    def getName(self) -> str:
        return self._name

    def getValue(self) -> Any:
        return self._value

    def setValue(self, value: Any = None) -> None:
        self._owner._check_attribute(self._name, value)
        self._value = value

    def getDefaultValue(self) -> Any:
        return self._default

    def setDefaultValue(self, value: Any) -> None:
        self._default = value

    def getValidValues(self) -> StringVec:
        return self._valid

    def setValidValues(self, values: Iterable[str]) -> None:
        self._valid = StringVec(values)

    setValueFast = setValue


class SBObject(Scripted):
    """Anything with a name and attributes."""

    def __init__(self, notes: Notes, name: str, attributes: Mapping[str, object] | None = None) -> None:
        super().__init__(notes)
        self._name = name
        self._attributes = {key: SBAttribute(self, key, value) for key, value in (attributes or {}).items()}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._name!r}>"

    def _check_attribute(self, name: str, value: Any) -> None:
        """Raises Error for a value that the attribute cannot take."""

    def _admit_attribute(self, name: str) -> None:
        """Judges an attribute that is set without having been made."""
        topic = topic_of(name)
        hint = suggestion(name, self._attributes, 0.8)
        if topic:
            self._notes.ignore(f'the attribute "{name}"', topic)
        elif hint or "gesture" in name.lower():
            raise Error(f'{self._name} has no attribute "{name}"{hint or suggestion(name, self._attributes, 0.5)}')
        else:
            self._notes.warn(f'the attribute "{name}" is unknown, and has no effect')

    def getName(self) -> str:
        return self._name

    def getAttribute(self, name: str) -> SBAttribute | None:
        """Those of the ignored topics all exist."""
        if name not in self._attributes and topic_of(name):
            self.setStringAttribute(name, 0)
        return self._attributes.get(name)

    def getAttributeNames(self) -> StringVec:
        return StringVec(self._attributes)

    def getNumAttributes(self) -> int:
        return len(self._attributes)

    def createStringAttribute(self, name: str, value: object, *_presentation: object) -> SBAttribute:
        """The arguments after the value place the attribute in SmartBody's window."""
        self._check_attribute(name, value)
        self._attributes[name] = SBAttribute(self, name, value)
        return self._attributes[name]

    def createVec3Attribute(self, name: str, x: float, y: float, z: float, *_presentation: object) -> SBAttribute:
        return self.createStringAttribute(name, SrVec(x, y, z))

    def setStringAttribute(self, name: str, value: object = None) -> None:
        if name in self._attributes:
            self._attributes[name].setValue(value)
        else:
            self._admit_attribute(name)
            self.createStringAttribute(name, value)

    def setVec3Attribute(self, name: str, x: float, y: float, z: float) -> None:
        self.setStringAttribute(name, SrVec(x, y, z))

    def getStringAttribute(self, name: str) -> Any:
        attribute = self.getAttribute(name)
        if attribute is None:
            raise Error(f'{self._name} has no attribute "{name}"{suggestion(name, self._attributes)}')
        return attribute.getValue()

    createBoolAttribute = createIntAttribute = createDoubleAttribute = createActionAttribute = createStringAttribute
    setBoolAttribute = setIntAttribute = setDoubleAttribute = setActionAttribute = setStringAttribute
    setBool = setInt = setDouble = setString = setAction = setStringAttribute
    setVec3 = setVec3Attribute
    getBoolAttribute = getIntAttribute = getDoubleAttribute = getVec3Attribute = getStringAttribute
    getBool = getInt = getDouble = getString = getVec3 = getStringAttribute
