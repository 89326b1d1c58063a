"""Installs the package as users do, and checks that it does its main job outside the checkout.

Usage: python .ci/check_package.py SCRATCH_FOLDER
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MAX_WHEEL_BYTES, MAX_FILE_BYTES = 70e6, 50e6

# Python runs a `sitecustomize` module as it starts, in workers too.
NO_NETWORK = """import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("polyseme tried to use the network")
sys.addaudithook(refuse)
"""


def build_wheel(scratch: Path) -> Path:
    subprocess.run([sys.executable, "-m", "build", "-q", "-o", scratch / "dist", ROOT], check=True)
    [wheel] = (scratch / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        largest = max(member.file_size for member in archive.infolist())
    print(f"The wheel is {wheel.stat().st_size / 1e6:.1f} MB; its largest file {largest / 1e6:.1f}")
    assert wheel.stat().st_size <= MAX_WHEEL_BYTES and largest <= MAX_FILE_BYTES
    return wheel


def check(home: Path, requirement: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", home / "venv"], check=True)
    programs = home / "venv" / "bin"
    subprocess.run([programs / "pip", "install", "-q", "--no-compile", requirement], check=True)
    assert not list(home.glob("venv/lib/*/site-packages/torch"))
    shutil.copytree(ROOT / "examples", home / "examples")
    (home / "sitecustomize.py").write_text(NO_NETWORK)
    environment = {"PATH": os.defpath, "HOME": str(home), "PYTHONPATH": str(home)}

    def polyseme(*arguments: str) -> str:
        command = [programs / "polyseme", *arguments]
        return subprocess.check_output(command, cwd=home, env=environment, text=True)

    def labels(*arguments: str) -> list[str]:
        return [json.loads(line)["label"] for line in polyseme(*arguments).splitlines()]

    readme = (ROOT / "README.md").read_text("utf-8")
    command, shown = readme.split("```console\n$ polyseme ")[1].split("```")[0].split("\n", 1)
    assert (printed := polyseme(*shlex.split(command))) == shown, printed
    polyseme("train", "examples/cranes.csv", "-o", "cranes.polyseme")
    own = labels("tag", "examples/harbour.txt", "--model", "cranes.polyseme")
    assert own == ["machine", "gasket", "bird", "animal", "fish"], own
    polyseme("evaluate", "examples/cranes.csv", "--folds", "3", "--report", "report.html")
    for format in ("table", "csv", "parquet", "conllu", "html"):
        polyseme("tag", "examples/harbour.txt", "--format", format, "-o", f"tags.{format}")
    assert labels("tag", "tags.parquet") == labels("tag", "tags.csv") != []
    print(f"{home.name}: it works")


if __name__ == "__main__":
    scratch = Path(sys.argv[1]).resolve()
    check(scratch / "wheel", build_wheel(scratch))
    check(scratch / "source", f"git+{ROOT.as_uri()}" if (ROOT / ".git").exists() else ROOT)
