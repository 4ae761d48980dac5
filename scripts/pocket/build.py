"""Builds the pocket edition in build/pocket. It needs pip and Node, and nothing that the app does."""

import base64
import gzip
import json
import shutil
import subprocess
import sys
from hashlib import sha256, sha512
from pathlib import Path
from zipfile import ZipFile, ZipInfo

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCE = ROOT / "src/gamenight"
WORK, SITE = ROOT / "build/pocket-work", ROOT / "build/pocket"

PYODIDE = "314.0.8"
PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
WHEELS_FOR = "--python-version 3.14 --platform pyemscripten_2026_0_wasm32"
GZIPPED_FROM = 100_000  # bytes. Not every host compresses what it serves.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".wasm": "application/wasm",
}

# What never runs on a phone.
UNUSED_OF_PYTHON = """
    _pyrepl unittest xmlrpc wsgiref pdb.py pydoc.py doctest.py mailbox.py imaplib.py smtplib.py ftplib.py
    poplib.py optparse.py pickletools.py _pyio.py _pydatetime.py encodings/cp[0-35-9]* encodings/mac_*
    encodings/iso* http/server.py http/cookiejar.py xml/dom xml/sax
"""
UNUSED_OF_LIBRARIES = """
    **/tests **/testing **/*.pyi **/*.pxd **/*-musl.so *.dist-info/RECORD *.dist-info/sboms pydantic/v1
    numpy/f2py numpy/random numpy/fft numpy/polynomial numpy/_core/include numpy/_core/lib
    numpy/_core/_[!m]*_tests.* alembic/templates fontpkg_*/files/*Italic*
    sqlalchemy/orm sqlalchemy/ext/[!_c]* sqlalchemy/dialects/[mo]* pydantic/mypy.py
"""
UNUSED_OF_APP = """
    cli host alerts games/*/bots/kernel events/routes.py events/static events/templates web/app.py
    **/*.d.ts **/__pycache__
"""
AT_THE_ROOT = ("index.html", "manifest.json", "service_worker.js")  # of the site, from pocket/static

# Without docstrings and sources, libraries are half the size.
COMPILE_LIBRARIES = """
import compileall, py_compile
for folder in ("/stdlib", "/libraries"):
    how = py_compile.PycInvalidationMode.UNCHECKED_HASH
    assert compileall.compile_dir(folder, quiet=1, legacy=True, optimize=2, invalidation_mode=how)
"""
COMPILE_APP = """
import compileall, py_compile
how = py_compile.PycInvalidationMode.UNCHECKED_HASH
assert compileall.compile_dir("/app", quiet=1, invalidation_mode=how)
import gamenight.pocket.start
gamenight.pocket.start.import_app()
import gamenight.pocket.phone
gamenight.pocket.phone.finish_build()
"""


def run(*command: object, folder: Path = ROOT) -> None:
    program = shutil.which(str(command[0])) or sys.exit(f"The pocket edition is built with {command[0]}.")
    if subprocess.run([program, *map(str, command[1:])], cwd=folder).returncode:
        sys.exit(f"The pocket edition was not built, because {command[0]} failed.")


def remove(folder: Path, patterns: str) -> None:
    for path in [path for pattern in patterns.split() for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def in_pyodide(program: str, *folders: Path) -> None:
    run("node", HERE / "compile.mjs", WORK / "package", program, *folders)


def fetch_pyodide() -> None:
    run("npm", "pack", "--silent", f"pyodide@{PYODIDE}", folder=WORK)
    archive = WORK / f"pyodide-{PYODIDE}.tgz"
    if base64.b64encode(sha512(archive.read_bytes()).digest()).decode() != PYODIDE_SHA512:
        sys.exit(f"{archive} is not the file that was pinned.")
    shutil.unpack_archive(archive, WORK)


def fetch_wheels() -> None:
    pins = [line for line in (HERE / "wheels.txt").read_text().splitlines() if not line.startswith("#")]
    # pip takes the best wheel for the platforms that it is given, and only then checks its hash.
    for other, platform in ((False, ""), (True, "--platform musllinux_1_2_x86_64")):
        (WORK / "pins.txt").write_text(
            "\n".join(pin for pin in pins if pin.startswith("MarkupSafe") == other)
        )
        options = f"--quiet --disable-pip-version-check --no-deps --only-binary=:all: {WHEELS_FOR} {platform}"
        download = f"-m pip download --require-hashes -r pins.txt -d wheels {options}"
        run(sys.executable, *download.split(), folder=WORK)


def prepare_libraries() -> None:
    """The slow part, which is kept until its recipe changes."""
    recipe = (
        PYODIDE,
        (HERE / "wheels.txt").read_text(),
        UNUSED_OF_PYTHON,
        UNUSED_OF_LIBRARIES,
        COMPILE_LIBRARIES,
    )
    done = WORK / f"{sha256(repr(recipe).encode()).hexdigest()}.done"
    if done.exists():
        return
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    fetch_pyodide()
    fetch_wheels()
    stdlib, libraries = WORK / "stdlib", WORK / "libraries"
    shutil.unpack_archive(WORK / "package/python_stdlib.zip", stdlib)
    for wheel in (WORK / "wheels").iterdir():
        shutil.unpack_archive(wheel, libraries, "zip")
    remove(stdlib, UNUSED_OF_PYTHON)
    remove(libraries, UNUSED_OF_LIBRARIES)
    in_pyodide(COMPILE_LIBRARIES, stdlib, libraries)
    remove(stdlib, "**/*.py")
    # anyio reads its own source to learn what it can import later.
    for source in set(libraries.rglob("*.py")) - set(libraries.glob("anyio/**/__init__.py")):
        source.unlink()
    with ZipFile(WORK / "python_stdlib.zip", "w") as archive:
        for path in files_in(stdlib):
            archive.writestr(ZipInfo(path.relative_to(stdlib).as_posix()), path.read_bytes())
    done.touch()


def prepare_app() -> Path:
    shutil.rmtree(WORK / "app", ignore_errors=True)
    package = Path(shutil.copytree(SOURCE, WORK / "app/gamenight"))
    remove(package, UNUSED_OF_APP)
    in_pyodide(COMPILE_APP, WORK / "libraries", WORK / "app")
    return package


def pack(folder: Path) -> bytes:
    """As python.js reads it."""
    paths = files_in(folder)
    index = json.dumps([(f"/{path.relative_to(folder).as_posix()}", path.stat().st_size) for path in paths])
    return b"".join([len(index).to_bytes(4), index.encode(), *map(Path.read_bytes, paths)])


def site_files(package: Path) -> dict[str, bytes]:
    files = {name: (package / "pocket/static" / name).read_bytes() for name in AT_THE_ROOT}
    for path in files_in(package):
        if "static" in path.relative_to(package).parts and path.name not in AT_THE_ROOT:
            files[path.relative_to(package).as_posix()] = path.read_bytes()
    # The shell uses these styles before there is a service worker to find the root for it.
    files["web/static/base.css"] = files["web/static/base.css"].replace(b'url("/', b'url("../../')
    for font in sorted(WORK.glob("libraries/fontpkg_*/files/*.ttf")):
        files[f"fonts/{font.name.partition('[')[0]}/{font.name}"] = font.read_bytes()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
        files[f"python/{name}"] = (WORK / "package" / name).read_bytes()
    files["python/python_stdlib.zip"] = (WORK / "python_stdlib.zip").read_bytes()
    for name in ("libraries", "app"):
        files[f"python/{name}.pack"] = pack(WORK / name)
    return files


def publish(files: dict[str, bytes], site: Path) -> int:
    """Write the files and their version.json. Returns the size of the download."""
    shutil.rmtree(site, ignore_errors=True)
    listed = {}
    for name, content in files.items():
        gzipped = name.startswith("python/") and len(content) >= GZIPPED_FROM
        served = gzip.compress(content, compresslevel=6, mtime=0) if gzipped else content
        path = site / (f"{name}.gzipped" if gzipped else name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(served)
        listed[name] = {
            "sha256": sha256(served).hexdigest(),
            "size": len(served),
            "type": TYPES.get(Path(name).suffix, "application/octet-stream"),
            "gzipped": gzipped,
        }
    version = sha256(json.dumps(listed).encode()).hexdigest()[:16]
    (site / "version.json").write_text(json.dumps({"version": version, "files": listed}))
    return sum(path.stat().st_size for path in files_in(site))


if __name__ == "__main__":
    prepare_libraries()
    size = publish(site_files(prepare_app()), SITE)
    print(f"The pocket edition is in {SITE.relative_to(ROOT)}: {size / 1e6:.1f} MB.")
