"""Drawing screens, and training the screen engine's networks on them."""

import os

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Exporting loads ONNX Runtime.
