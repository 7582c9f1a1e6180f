from collections.abc import Callable
from contextlib import ExitStack
from typing import IO

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

from tournament.infra.scratch import scratch_file


class Download(FileResponse):
    block_size = 256 * 1024


def file_download(write: Callable[[IO[bytes]], None], name: str, content_type: str) -> HttpResponseBase:
    """Write the whole file and then send it, so that a failure is an error page and never half a file."""
    headers = {"Content-Disposition": content_disposition_header(True, name), "Content-Type": content_type}
    with ExitStack() as open_files:
        write(file := open_files.enter_context(scratch_file()))
        size = file.tell()
        file.seek(0)
        if size <= 4 * Download.block_size:
            return HttpResponse(file.read(), headers=headers)
        open_files.pop_all()
        return Download(file, as_attachment=True, filename=name, content_type=content_type)
