"""make_database.py SOURCE...: writes build/compile_commands.json."""

import json
import sys
from pathlib import Path

inputs = Path(__file__).resolve().parent
entries = [
    {
        "directory": str(Path.cwd()),
        "file": source,
        "arguments": ["g++", "-std=c++20", "-Iinclude", f"-I{inputs}", "-c", source],
    }
    for source in sys.argv[1:]
]
Path("build").mkdir(exist_ok=True)
Path("build/compile_commands.json").write_text(json.dumps(entries))
