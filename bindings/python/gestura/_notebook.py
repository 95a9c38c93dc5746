"""An animation as the output of a notebook's cell."""

import base64
import html
from collections.abc import Callable

from . import _core


def html_of(encode: Callable[[str], bytes]) -> str:
    """The player, in a frame that cannot reach the notebook; or a contact sheet, in a build without the player."""
    if not _core.HAS_PLAYER:
        sheet = base64.b64encode(encode("png")).decode()
        return f'<img alt="Contact sheet" style="max-width: 100%" src="data:image/png;base64,{sheet}">'
    page = html.escape(encode("html").decode())
    return (
        '<iframe title="Gestura player" sandbox="allow-scripts" allow="autoplay; fullscreen" '
        f'style="width: 100%; height: 560px; border: 0" srcdoc="{page}"></iframe>'
    )
