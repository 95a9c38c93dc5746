"""A character of `gestura serve`, over HTTP."""

import base64
import json
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from . import _core
from ._messages import warn
from ._script import json_text


class Client:
    """Sends commands to one character of a server, which a page or a game shows."""

    def __init__(self, address: str = "http://127.0.0.1:8470", character: str = "default", *, token: str = "") -> None:
        self._url = f"{address.rstrip('/')}/characters/{quote(character, safe='')}/"
        self._token = token

    def command(self, name: str, **fields: Any) -> dict[str, Any]:
        """Any command of docs/server.md, with its answer. Bytes go as base64, and None is left out."""
        body = {
            key: base64.b64encode(value).decode() if isinstance(value, bytes | bytearray | memoryview) else value
            for key, value in fields.items()
            if value is not None
        }
        request = Request(self._url + quote(name), json_text(body).encode(), {"Content-Type": "application/json"})
        if self._token:
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
                answer: dict[str, Any] = json.load(response)
        except HTTPError as refusal:
            if refusal.headers.get_content_type() != "application/json":
                raise
            raise _core.Error(json.load(refusal)["error"]["message"]) from None
        for warning in answer.pop("warnings", []):
            warn(warning["message"])
        return answer

    def say(self, text: str = "", *, audio: bytes | None = None) -> dict[str, Any]:
        """Speaks a text, the bytes of a recording, or both. Returns the plan."""
        return self.command("perform", text=text, audio=audio)

    def voice(self, rate: int, audio: bytes | None = None, **fields: Any) -> dict[str, Any]:
        """Passes a chunk of 16-bit samples that you play, with `text`, `startsIn`, `finish` or `interrupt`."""
        return self.command("voice", rate=rate, audio=audio, **fields)
