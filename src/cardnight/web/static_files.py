"""The scripts, styles and pictures that the pages load."""

import mimetypes
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).with_name("static")


class PageFiles(StaticFiles):
    """A club asks for thousands at once. They are small, so a thread would cost more than reading them."""

    def __init__(self) -> None:
        super().__init__(directory=FOLDER)
        self._files = {str(each.relative_to(FOLDER)): each for each in FOLDER.rglob("*") if each.is_file()}
        # Some Windows machines call .js text/plain, and browsers then refuse it as a module.
        for ending, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
            mimetypes.add_type(kind, ending)

    async def get_response(self, path: str, scope: Scope) -> Response:
        file = self._files.get(path)
        if file is None or scope["method"] != "GET":
            return await super().get_response(path, scope)
        answer = self.file_response(file, file.stat(), scope)
        return Response(file.read_bytes(), headers=answer.headers) if answer.status_code == 200 else answer
