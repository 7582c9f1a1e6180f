"""The Dockerfile and the compose files, played out with plain folders and processes and no engine."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.harness.servers import ROOT


def instructions():
    """The Dockerfile's, each as its word and the rest."""
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    return [tuple(line.split(" ", 1)) for line in lines if line and not line.startswith("#")]


def build_context():
    """The files and folders that .dockerignore lets through."""
    rules = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    assert (rules[0], rules[-1]) == ("*", "**/__pycache__")
    return {rule.removeprefix("!") for rule in rules[1:-1]}


class Image:
    """A folder stands for the image's root, and a new virtual environment for its Python."""

    def __init__(self, root):
        self.root, self.bin, self.env = root, root / "python/bin", {}
        for word, rest in instructions():
            match word:
                case "FROM":
                    version = re.match(r"python:([\d.]+)", rest)[1]
                    others = Path.home().glob(f".pyenv/versions/{version}.*/bin/python")
                    python = next(others, None) or shutil.which(f"python{version}") or sys.executable
                    subprocess.run([python, "-m", "venv", self.bin.parent], check=True)
                case "WORKDIR":
                    here = root / rest.lstrip("/")
                    here.mkdir()
                case "COPY":
                    *sources, target = rest.split()
                    for source in sources:
                        self._copy(ROOT / source, here / target)
                case "RUN" if rest.startswith("pip "):
                    subprocess.run(f"{self.bin}/{rest} --quiet", shell=True, cwd=here, check=True)
                case "ENV":
                    self.env.update([rest.split("=")])
                case "ENTRYPOINT":
                    (program,) = json.loads(rest)
                    self.entrypoint = [self.bin / program]
                case "CMD":
                    self.command = json.loads(rest)
                case _:
                    # These need a container: they would change this machine.
                    assert word in ("USER", "EXPOSE") or rest.startswith("apt-get "), word

    @staticmethod
    def _copy(source, target):
        if source.is_dir():
            shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, target)


def compose_config(program, name, folder, dot_env):
    """What Compose makes of a file, with that text in deploy/.env."""
    deploy = shutil.copytree(ROOT / "deploy", folder / "deploy", dirs_exist_ok=True)
    (deploy / ".env").write_text(dot_env)
    # `config` needs no engine, and is given none.
    env = {"PATH": os.defpath, "HOME": str(folder), "DOCKER_HOST": f"unix://{folder}/no-engine"}
    command = [program, "--file", f"deploy/compose.{name}.yaml", "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
