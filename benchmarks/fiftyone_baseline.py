"""Index a directory and find near-duplicates with FiftyOne Brain. Run in FiftyOne's environment.

Prints JSON with the elapsed seconds, excluding model loading, and the file pairs.
"""

import json
import multiprocessing
import sys
import time

import fiftyone
import fiftyone.brain
import fiftyone.zoo

# Without fork, the timing would include importing FiftyOne in each loader worker.
multiprocessing.set_start_method("fork")
model = fiftyone.zoo.load_zoo_model(
    "open-clip-torch", clip_model="ViT-B-32-quickgelu", pretrained="openai"
)
start = time.perf_counter()
dataset = fiftyone.Dataset.from_images_dir(sys.argv[1])
index = fiftyone.brain.compute_near_duplicates(dataset, model=model, batch_size=32)
seconds = time.perf_counter() - start
files = dict(zip(*dataset.values(["id", "filepath"]), strict=True))
pairs = [[files[id], files[to]] for id, near in index.neighbors_map.items() for to, _ in near]
print(json.dumps({"seconds": seconds, "pairs": pairs}))
