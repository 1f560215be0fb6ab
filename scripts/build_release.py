"""Build the wheel, the source archive and the dsh plugin into dist/, for a tag such as v1.2.0.

.venv/bin/python scripts/build_release.py TAG
"""

import json
import runpy
import shutil
import sys

from environment import ROOT, run

DIST, PLUGIN = ROOT / "dist", ROOT / "integrations" / "dsh"

versions = {
    "_version.py": runpy.run_path(str(ROOT / "src/zero_vision/_version.py"))["__version__"],
    "the dsh plugin": json.loads((PLUGIN / "package.json").read_bytes())["version"],
}
for where, version in versions.items():
    if sys.argv[1:] != [f"v{version}"]:
        sys.exit(f"{where} has version {version}; give the tag v{version}, or change the version")
shutil.rmtree(DIST, ignore_errors=True)
run(sys.executable, "-m", "uv", "build", "--quiet", "--out-dir", DIST, ROOT)
run(shutil.which("npm") or "npm", "pack", "--silent", "--pack-destination", DIST, cwd=PLUGIN)
