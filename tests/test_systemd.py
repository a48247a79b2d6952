"""What can be said of the installer and the units without running them. tests/vm runs them."""

import importlib.util
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from lcrbox.errors import BadInput

PROJECT = Path(__file__).parents[1]
SYSTEMD = PROJECT / "systemd"
INSTALLER = (SYSTEMD / "install.sh").read_text()


@pytest.fixture
def tool(missing):
    def run(program, *words):
        if not shutil.which(program):
            missing(program)
        done = subprocess.run([program, *words], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def test_the_shell_scripts_are_clean(tool):
    scripts = [*PROJECT.glob("tests/vm/*.sh"), *PROJECT.glob("card/*.sh")]
    assert tool("shellcheck", *SYSTEMD.glob("*.sh"), *scripts) == ""
    # cloud-init takes the first line off, which leaves the second as the shebang.
    assert tool("shellcheck", "--shell=sh", "--exclude=SC1128", PROJECT / "card/vendor-data") == ""


def test_systemd_finds_nothing_wrong_with_the_units(tool, tmp_path):
    for unit in SYSTEMD.glob("lcrbox*"):
        # systemd insists that the programs exist.
        (tmp_path / unit.name).write_text(re.sub(r"/opt/\S+", "/bin/true", unit.read_text()))
    assert "lcrbox" not in tool("systemd-analyze", "verify", *tmp_path.glob("lcrbox*"))


@pytest.mark.parametrize("name", ["lcrbox", "lcrbox-pages", "lcrbox-hotspot"])
def test_the_service_is_locked_down(tool, name):
    report = tool("systemd-analyze", "security", "--offline=true", SYSTEMD / f"{name}.service")
    assert float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1]) <= 2.0


def test_the_service_restarts_after_anything_but_bad_settings():
    lines = (SYSTEMD / "lcrbox.service").read_text().splitlines()
    wanted = ["Restart=always", "StartLimitIntervalSec=0"]
    assert {*wanted, f"RestartPreventExitStatus={BadInput.exit_status}"} <= set(lines)


def test_the_installer_has_a_place_for_every_file():
    placed = set(re.findall(r"^ +\[(\S+)\]=/", INSTALLER, re.MULTILINE))
    placed |= set(re.search(r"^scripts=\((.*)\)", INSTALLER, re.MULTILINE)[1].split())
    assert placed | {"install.sh", "constraints.txt"} == {file.name for file in SYSTEMD.iterdir()}


def test_every_module_that_a_unit_or_a_script_names_is_a_program():
    files = [*SYSTEMD.iterdir(), *PROJECT.glob("card/*.sh"), PROJECT / "card/vendor-data"]
    named = {
        name for file in files for name in re.findall(r"-\w?m (lcrbox[\w.]*)", file.read_text())
    }
    assert named
    for name in named:
        spec = importlib.util.find_spec(name)
        assert spec, f"{name} does not exist"
        assert 'if __name__ == "__main__":' in Path(spec.origin).read_text()


@pytest.mark.parametrize("name", ["after_crash", "boot_options", "hotspot", "shutdown_page"])
def test_a_program_that_a_unit_runs_starts_with_no_libraries(name):
    command = [sys.executable, "-S", "-c", f"import lcrbox.pi.system.{name}"]
    subprocess.run(command, cwd=PROJECT, check=True)


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["as cloned", "by way of Windows"])
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--force", "usage: "),
        ("--wheels", "usage: "),
        ("--board", "--board must be wired or bonnet"),
        ("--board hat", "--board must be wired or bonnet"),
        ("--ring --uninstall", "usage: "),
        ("--wheels /nowhere", "there is no folder /nowhere"),
    ],
)
def test_the_installer_refuses_a_mistake_in_one_line(tmp_path, newline, words, cause):
    (copy := tmp_path / "install.sh").write_text(INSTALLER, newline=newline)
    done = subprocess.run(["bash", copy, *words.split()], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line.startswith(f"install.sh: {cause}")) == (2, True)


def test_every_dependency_is_held_at_a_version_that_it_allows_or_comes_from_apt():
    held = dict(re.findall(r"^(\S+)==(\S+)", (SYSTEMD / "constraints.txt").read_text(), re.M))
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    needs = project["project"]["dependencies"] + project["build-system"]["requires"]
    from_apt = {"numpy": "python3-numpy", "pillow": "python3-pil"}
    for need in map(Requirement, needs):
        if need.name in from_apt:
            assert from_apt[need.name] in INSTALLER
        else:
            assert held[need.name] in need.specifier
