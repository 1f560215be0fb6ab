"""Install what the tests need, and run them: python3 scripts/test.py [PYTEST ARGS]"""

import os
import shutil
import sys

from environment import PROGRAMS, ROOT, prepare, run
from packages import install_node_packages, install_system_packages

PACKAGES = (ROOT / "tests" / "debian-packages.txt").read_text().split()

# Node.js often comes from elsewhere, and Debian's would clash.
install_system_packages(PACKAGES if shutil.which("npm") else [*PACKAGES, "npm"])
install_node_packages(ROOT)
if os.environ.get("CI"):  # Codex and dsh come to nearly a gigabyte.
    install_node_packages(ROOT / "tests" / "hosts")
prepare("dev")
run(PROGRAMS / "python", "-m", "pytest", *sys.argv[1:], cwd=ROOT)
