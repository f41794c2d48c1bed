"""Image decoding, thumbnails and feature extraction."""

import os

# ONNX Runtime and huggingface_hub read these at import time, so set them before either is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
