"""The attributes of a scene, which its characters follow."""

import re
from typing import Any

from .._core import Error
from ._objects import Notes, SBObject
from ._values import finite


class SceneSettings(SBObject):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes, "the scene", {"scale": 1.0, "randomseed": ""})

    def _check_attribute(self, name: str, value: Any) -> None:
        if name == "randomseed" and not re.fullmatch("[0-9]{0,19}", str(value)):
            raise Error(f'the randomseed is "{value}" and must be a whole number from 0')
        if name == "scale" and finite(value, "the scale") <= 0:
            raise Error(f"the scale is {value} and must be above 0")

    def _seed(self) -> int:
        return int(self.getString("randomseed") or 0)

    def getScale(self) -> float:
        """Metres in one unit of the scene."""
        return float(self.getDouble("scale"))

    def setScale(self, scale: float) -> None:
        self.setDouble("scale", scale)
