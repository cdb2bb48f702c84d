"""The projects that the benchmark makes for itself."""

import json
import shutil
from pathlib import Path

BOOST_EXAMPLES = Path("/usr/share/doc/libboost1.81-doc/examples/libs")
TINY_LIBRARY = Path(__file__).resolve().parents[2] / "testdata/speed/Inputs"


def write_database(folder: Path, sources: list[Path], flags: list[str]) -> None:
    entries = [
        {
            "directory": str(folder),
            "file": str(source),
            "arguments": ["clang++", "-std=c++20", *flags, "-c", str(source)],
        }
        for source in sources
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries))


def read_database(folder: Path) -> list[Path]:
    entries = json.loads((folder / "compile_commands.json").read_text())
    return sorted({Path(entry["directory"], entry["file"]) for entry in entries})


def copy_examples(folder: Path) -> None:
    """The examples of Asio and Beast that have coroutines, and that compile."""
    for library in ("asio", "beast"):
        shutil.copytree(
            BOOST_EXAMPLES / library / "example", folder / library / "example"
        )
    sources = [
        source
        for source in sorted(folder.rglob("*.cpp"))
        if b"co_await" in source.read_bytes() and source.stem != "range_based_for"
    ]
    # One of Beast's uses std::list without including it.
    for source in sources:
        text = source.read_text()
        if "std::list" in text and "<list>" not in text:
            source.write_text("#include <list>\n" + text)
    write_database(folder, sources, [f"-I{folder}/beast"])


def copy_asio_examples(folder: Path) -> None:
    """Asio's examples for C++14 and later, with and without coroutines."""
    shutil.copytree(BOOST_EXAMPLES / "asio/example", folder)
    sources = [
        source
        for standard in ("cpp14", "cpp17", "cpp20")
        for source in sorted((folder / standard).rglob("*.cpp"))
        if source.stem != "range_based_for"
    ]
    write_database(folder, sources, [])


def generate(folder: Path, count: int) -> None:
    """Tiny sources in rings of ten, where each awaits the next. One in 100 has a
    finding that needs the body of a function in another."""
    folder.mkdir()
    sources = [folder / f"{number}.cpp" for number in range(count)]
    for number, source in enumerate(sources):
        following = number - number % 10 + (number + 1) % 10
        body = "Mutex.lock();" if number % 100 == 0 else ""
        source.write_text(
            "#include <coro.h>\n"
            f"task step{following}();\n"
            f"void prepare{following}();\n"
            f"void prepare{number}() {{ {body} }}\n"
            f"task step{number}() {{\n"
            "  co_await flush();\n"
            f"  prepare{following}();\n"
            f"  co_await step{following}();\n"
            "}\n"
        )
    write_database(folder, sources, [f"-I{TINY_LIBRARY}"])
