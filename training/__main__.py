"""Train the screen engine's networks: `python -m training`. Run it again to resume."""

import argparse
from pathlib import Path

import cv2
import torch

from .stages import REFINING_STAGES, STAGES, Plan


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=STAGES, action="append", help="run just this stage")
    parser.add_argument("--refine", action="store_true", help="go on from the shipped networks")
    parser.add_argument("--mend", default="", metavar="CHARACTERS", help="teach it only these")
    parser.add_argument("--screens", type=int, default=Plan.screens, help="how many to draw")
    parser.add_argument("--lists", type=int, default=Plan.lists, help="how many to draw")
    parser.add_argument("--documents", type=int, default=Plan.documents, help="how many to draw")
    parser.add_argument("--phrases", type=int, default=Plan.phrases, help="for native screens")
    parser.add_argument("--manuals", type=int, default=Plan.manuals, help="pictures from each")
    for name in list(STAGES)[-5:]:
        parser.add_argument(f"--{name}", type=int, default=getattr(Plan, name), metavar="ROUNDS")
    parser.add_argument("--seed", type=int, default=Plan.seed)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=Plan.folder)
    options = vars(parser.parse_args())
    torch.set_num_threads(options.pop("threads"))
    cv2.setNumThreads(1)
    chosen = options.pop("only") or (REFINING_STAGES if options["refine"] else STAGES)
    if torch.distributed.is_torchelastic_launched():
        if list(chosen) != ["recogniser"]:
            parser.error("only the recogniser can be trained by torchrun; add --only recogniser")
        torch.distributed.init_process_group("gloo")
    for name, stage in STAGES.items():
        if name in chosen:
            stage(Plan(**options))


if __name__ == "__main__":
    main()
