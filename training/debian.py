"""The files of a Debian package, without installing it."""

import io
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory


def archive_of(package: str) -> tarfile.TarFile:
    with TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        command = ["dpkg-deb", "--fsys-tarfile", *Path(folder).iterdir()]
        files = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return tarfile.open(fileobj=io.BytesIO(files))


def unpack(packages: list[str], root: Path) -> None:
    """Those that are not there yet. They share a root, since their links lead to each other."""
    root.mkdir(parents=True, exist_ok=True)
    for package in packages:
        if not (done := root / f"{package}.done").exists():
            with archive_of(package) as archive:
                inside = [m for m in archive if not m.linkname.startswith("/")]
                archive.extractall(root, inside)
            done.touch()
