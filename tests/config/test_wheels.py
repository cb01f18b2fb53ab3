"""Nobody's laptop needs a compiler."""

import os
import re
import subprocess
import tomllib

import pytest

from scripts.launch import MINORS, ROOT, find_uv

SYSTEMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def uv(*arguments):
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "11.0"}
    result = subprocess.run(
        [find_uv(), *arguments], cwd=ROOT, env=env, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def resolve(file, system, minor, *options):
    target = ["--python-platform", system, "--python-version", f"3.{minor}"]
    return uv("pip", "compile", file, *target, "--only-binary", ":all:", *options)


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    """With the address of every wheel, so that no registry need be asked."""
    file = tmp_path_factory.mktemp("lock") / "pylock.toml"
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "-o", file)
    return file


@pytest.mark.parametrize("minor", MINORS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_lock_file_has_a_wheel_for_everything(locked, tmp_path, system, minor):
    target = ["--python-platform", system, "--python-version", f"3.{minor}", "--target", tmp_path]
    uv("pip", "install", "-r", locked, *target, "--only-binary", ":all:", "--dry-run", "--offline")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_declared_dependencies_resolve_to_wheels(system):
    names = set(re.findall(r"^([\w-]+)==", resolve("pyproject.toml", system, MINORS[0]), re.M))
    for_servers = {"psycopg", "psycopg-binary", "psycopg-pool", "uvloop"}
    assert {"django", "redis"} <= names
    assert names & for_servers == (for_servers if "linux" in system else set())


def test_the_lock_file_names_only_pypi():
    text = (ROOT / "uv.lock").read_text()
    assert set(re.findall(r"\w+://([^/\"]*)", text)) == {"pypi.org", "files.pythonhosted.org"}
    sources = [each["source"] for each in tomllib.loads(text)["package"]]
    assert {each.get("registry") for each in sources} == {"https://pypi.org/simple", None}
