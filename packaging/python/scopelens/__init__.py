"""Shows an ONNX model with the installed Scopelens: as a page in a notebook, and else in its window."""

import html
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Protocol

__all__ = ["ScopelensError", "show"]


class ScopelensError(RuntimeError):
    """The program is not installed, or has refused the model or a name."""


class Serializable(Protocol):
    """An onnx.ModelProto, without this module having to import onnx."""

    def SerializeToString(self) -> bytes: ...


def show(
    model: str | os.PathLike[str] | Serializable,
    *,
    trace: str | None = None,
    scope: str | None = None,
    height: int = 640,
) -> None:
    """Show a model file or an onnx.ModelProto. From a script, this returns when the window is closed.

    `trace` is a name whose definition and reads are highlighted, `scope` the id of a scope to show alone,
    and `height` that of the page in a notebook, in pixels.
    """
    options = [f"--{flag}={value}" for flag, value in (("trace", trace), ("scope", scope)) if value is not None]
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(model, str | os.PathLike):
            path = Path(model).expanduser().absolute()
        else:
            path = Path(folder, "model.onnx")
            path.write_bytes(model.SerializeToString())
        if _is_in_notebook():
            page = Path(folder, "page.html")
            _run("export", str(path), "-o", str(page), *options)
            _display(page.read_text(encoding="utf-8"), height)
        else:
            _run(str(path), *options)


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _display(page: str, height: int) -> None:
    frame = (
        f'<iframe title="Scopelens" sandbox="allow-scripts" style="width: 100%; height: {height:d}px; border: 0"'
        f' srcdoc="{html.escape(page)}"></iframe>'
    )
    sys.modules["IPython"].display.display({"text/html": frame, "text/plain": "A page of Scopelens"}, raw=True)


def _run(*arguments: str) -> None:
    # A kernel is often started without its environment on PATH.
    program = shutil.which("scopelens", path=os.pathsep.join([str(Path(sys.prefix, "bin")), *os.get_exec_path()]))
    if program is None:
        raise ScopelensError("The program scopelens is not on PATH. This module only calls it, so install it first.")
    result = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8", errors="replace", check=False)
    if result.returncode != 0:
        raise ScopelensError(result.stderr.strip() or f"scopelens ended with status {result.returncode}.")
