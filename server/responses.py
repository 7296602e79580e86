"""JSON responses."""

import json
from typing import Any

from starlette.responses import JSONResponse


class Json(JSONResponse):
    """Routes return this themselves, which spares FastAPI's slow walk over the result."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()  # in ASCII, so half a surrogate pair does no harm


def problem(status: int, message: str, **more: Any) -> Json:
    return Json({"error": message, **more}, status)
