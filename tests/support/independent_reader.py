"""Opens crossword files with @xwordly/xword-parser, which shares no code with Formist."""

import json
import os
import shutil
import subprocess

import pytest

from support.paths import ROOT

TOOLS = ROOT / ".ci"
SCRIPT = """import * as parser from "@xwordly/xword-parser";
    import { readFileSync } from "node:fs";
    const [kind, files] = JSON.parse(readFileSync(0, "utf8"));
    const read = files.map((file) => parser[`parse${kind}`](Buffer.from(file, "hex")));
    console.log(JSON.stringify(read, (_, x) => (x instanceof Map ? Object.fromEntries(x) : x)));"""

INSTALLED = shutil.which("node") and (TOOLS / "node_modules" / "@xwordly").is_dir()
needs_reader = pytest.mark.skipif(
    not (INSTALLED or os.environ.get("FORMIST_REQUIRE_READER")),
    reason="the independent reader needs Node.js and `npm ci --prefix .ci`",
)


def read_independently(suffix, files):
    """What the reader makes of each file's bytes."""
    asked = json.dumps([suffix[1:].title(), [file.hex() for file in files]])
    script = SCRIPT.replace('"hex")', '"hex").toString()') if suffix in (".jpz", ".xd") else SCRIPT
    command = ["node", "--input-type=module", "-e", script]
    ran = subprocess.run(command, input=asked, cwd=TOOLS, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)
