"""Draw pages of five sets of documentation that are never trained on, for `benchmarks.real`.

    python -m benchmarks.render_documents FOLDER
    python -m benchmarks.real FOLDER

It fetches them with apt-get, and needs what training needs. Their text comes from the DOM.
"""

import argparse
import json
from functools import partial
from pathlib import Path

from training.debian import unpack
from training.screens import documents
from training.screens.generate import generate
from training.truth import Truth, runs_of, text_of

SITES = Path(__file__).absolute().parent / ".work" / "sites"


def entry_of(picture):
    runs = runs_of(Truth.load(picture.with_suffix(".npz")).characters, 1.3)
    return {
        "name": f"document-{picture.stem}",
        "lines": [text_of(run) for run in runs if not run["cut"].any()],
        "unscored": [text_of(run) for run in runs if run["cut"].any()],
    }


def render(folder, count, seed):
    unpack([*documents.KEPT_OUT, *documents.THEMES], SITES)
    make = partial(documents.compose_document, SITES)
    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for picture in generate(SITES.parent / f"documents-{seed}", count, seed, True, make):
        entries.append(entry_of(picture))
        (folder / f"document-{picture.name}").write_bytes(picture.read_bytes())
    (folder / "manifest.json").write_text(json.dumps(entries), "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=560, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    render(options.folder, options.count, options.seed)
