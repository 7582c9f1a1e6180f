"""The lint that holds each kind of page to its oldest browsers notices what they lack."""

import json
import shutil
import subprocess

import pytest

from tests.harness.servers import ROOT

LINT = """
import { ESLint } from "eslint";
const eslint = new ESLint();
const found = JSON.parse(process.argv[1]).map(([filePath, text]) => eslint.lintText(text, { filePath }));
console.log(JSON.stringify((await Promise.all(found)).map(([{ messages }]) => messages[0]?.message ?? "")));
"""
CASES = [
    ("public/new.js", "document.body?.remove();", "Parsing error"),
    ("desk/new.js", "document.body?.remove();", ""),
    ("shared/new.js", "document.body.replaceChildren();", "lacks .replaceChildren()"),
    ("tablet/new.js", "Object.fromEntries([]);", "lacks Object.fromEntries"),
    ("public/new.js", "structuredClone([]);", "lacks structuredClone"),
    ("public/new.js", "/(?<=a)b/.test('');", "lacks lookbehind"),
    ("public/projector/new.js", "[].at(-1);", ""),
    ("public/projector/new.js", "Object.groupBy([], String);", "Safari 16.4 lacks Object.groupBy"),
    ("public/new.css", "p:is(.a) { color: red; }", "lacks :is"),
    ("tablet/css/new.css", "p { inset: 0; }", "lacks inset"),
    ("shared/new.css", "p { width: min(1rem, 2%); }", "lacks min()"),
    ("shared/new.css", "p { width: 1rem; width: min(1rem, 2%); }", ""),
    ("desk/new.css", 'p::before { content: "x" / ""; }', "lacks alternative text"),
    ("desk/new.css", 'p::before { content: "x"; content: "x" / ""; }', ""),
]


def test_what_a_floor_lacks_is_refused_and_what_it_has_is_not():
    if not (shutil.which("node") and (ROOT / "node_modules/eslint").exists()):
        pytest.skip("No ESLint. Install Node.js, and run `npm ci`.")
    files = json.dumps([(f"static/{name}", text) for name, text, _ in CASES])
    said = subprocess.check_output(["node", "--input-type=module", "-e", LINT, files], cwd=ROOT)
    for (name, text, wanted), message in zip(CASES, json.loads(said), strict=True):
        assert wanted in message if wanted else not message, (name, text, message)
