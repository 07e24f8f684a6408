import html
import os
import sys
from pathlib import Path

import nbclient
import nbformat
import onnx
import pytest
import scopelens

EXAMPLES = Path(__file__).parents[2] / "resources" / "examples"


def outputs_of(code):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("import scopelens\n" + code)])
    nbclient.NotebookClient(notebook, timeout=120, allow_errors=True).execute()
    return notebook.cells[0].outputs


def test_a_notebook_shows_the_page_of_a_file_and_of_a_model():
    loop, echo = str(EXAMPLES / "decoding_loop.txtpb"), str(EXAMPLES / "echo.onnxtxt")
    traced, parsed, refused = outputs_of(
        f"scopelens.show({loop!r}, trace='eos_penalty', height=500)\n"
        f"import onnx; scopelens.show(onnx.parser.parse_model(open({echo!r}).read()))\n"
        f"scopelens.show({loop!r}, trace='--absent')"
    )
    frame = traced.data["text/html"]
    assert frame.startswith("<iframe") and frame.count("<") == 2 and "500px" in frame
    assert 'class="trace"' in html.unescape(frame)
    assert 'data-op="Sigmoid"' in html.unescape(parsed.data["text/html"])
    assert refused.ename == "ScopelensError" and "--absent" in refused.evalue


def test_a_script_opens_the_window_while_the_model_is_there(tmp_path, monkeypatch):
    program = tmp_path / "scopelens"
    program.write_text(f'#!/bin/sh\ncp "$1" {tmp_path}/seen.onnx; shift; echo "$@" > {tmp_path}/options')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    model = onnx.parser.parse_model((EXAMPLES / "echo.onnxtxt").read_text())
    scopelens.show(model, trace="mix", scope="main/1.body")
    assert onnx.load(tmp_path / "seen.onnx") == model
    assert (tmp_path / "options").read_text() == "--trace=mix --scope=main/1.body\n"


def test_without_a_display_the_program_says_so(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(scopelens.ScopelensError, match="display"):
        scopelens.show(EXAMPLES / "echo.onnxtxt")


def test_a_missing_program_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    with pytest.raises(scopelens.ScopelensError, match="not on PATH"):
        scopelens.show("model.onnx")
