"""Installing the Debian and npm packages that tests need."""

import hashlib
import os
import shutil
import subprocess
import sys

from environment import run


def is_installed(package):
    query = "dpkg-query", "--show", "--showformat=${db:Status-Status}", package
    return subprocess.run(query, capture_output=True, check=False).stdout == b"installed"


def install_system_packages(packages):
    if not shutil.which("apt-get"):
        return print("This is not Debian: a test that lacks a program is skipped, and listed.")
    missing = [package for package in packages if not is_installed(package)]
    if not missing:
        return None
    # Never stop to ask for a password.
    apt = ["sudo", "--non-interactive"] * (os.geteuid() != 0)
    apt += ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "--yes"]
    for step in (["update"], ["install", "--no-install-recommends", *missing]):
        if not shutil.which(apt[0]) or subprocess.run(apt + step, check=False).returncode:
            return print(
                "A test that lacks a program is skipped, and listed. To run them all:\n"
                f"  sudo apt-get install {' '.join(missing)}"
            )
    return None


def install_node_packages(folder):
    digest = hashlib.sha256((folder / "package.json").read_bytes()).hexdigest()[:16]
    stamp = folder / "node_modules" / f".installed-{digest}"
    if stamp.exists():
        return None
    npm = shutil.which("npm")
    if not npm:
        return print("npm is not installed: the tests that need it are skipped, and listed.")
    run(npm, "install", "--include=dev", "--loglevel=error", cwd=folder, stdout=sys.stderr)
    return stamp.touch()
