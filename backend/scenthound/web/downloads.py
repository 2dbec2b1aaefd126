"""Files for a person to keep. None is shown in place, so nothing in one runs as this site."""

from urllib.parse import quote

from fastapi import Response


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


def attachment(content: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    return Response(content, headers=saved_as(name), media_type=media_type)
