"""Decode and shrink JPEGs with nvJPEG. Importing this module imports torch."""

import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import IO

import torch
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile
from torchcodec.decoders import decode_jpeg

from paragone.vision import decoders
from paragone.vision.limits import LARGE_IMAGE_PIXELS, SizeFunction

_MIN_PIXELS = 1_000_000
"""Smaller JPEGs stay on the CPU, since a GPU call has a fixed cost. The value is not tuned."""
_START_OF_SCAN, _END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"


class GpuJpegDecoder:
    """A thread-safe decoder. Concurrent calls form one batch, which fills the GPU's JPEG engines.

    `compute_size` maps an image's full size to the size that the caller will use.
    """

    def __init__(self, device: torch.device, compute_size: SizeFunction) -> None:
        self._device, self._compute_size = device, compute_size
        self._requests: deque[tuple[bytes, Future[torch.Tensor]]] = deque()
        self._batch_lock = threading.Lock()

    def __call__(self, file: IO[bytes], min_side: int | None) -> decoders.RawImage:
        header = JpegImageFile(file)
        file.seek(0)
        if _is_supported(header) and _is_complete(content := file.read()):
            # On any error the CPU decodes the file, and reports what is wrong with it.
            with suppress(RuntimeError):
                image = self._shrink_pixels(self._decode_pixels(content))
                image.info = header.info
                return decoders.load_raw_image(image, header.size, min_side=None)
        file.seek(0)
        return decoders.decode_jpeg(file, min_side)

    def _decode_pixels(self, content: bytes) -> torch.Tensor:
        future: Future[torch.Tensor] = Future()
        self._requests.append((content, future))
        with self._batch_lock:
            if not future.done():
                self._decode_requests()
        return future.result()

    def _decode_requests(self) -> None:
        requests = [self._requests.popleft() for _ in range(len(self._requests))]
        contents, futures = zip(*requests, strict=True)
        try:
            batch = decode_jpeg(list(contents), device=self._device)
        except Exception as error:  # Each waiting thread raises it.
            for future in futures:
                future.set_exception(error)
        else:
            for future, pixels in zip(futures, batch, strict=True):
                future.set_result(pixels)

    def _shrink_pixels(self, pixels: torch.Tensor) -> Image.Image:
        _, height, width = pixels.shape
        size = self._compute_size((width, height))
        resized = torch.nn.functional.interpolate(
            pixels[None].float(), size[::-1], mode="bicubic", antialias=True
        )
        rows = resized[0].round_().clamp_(0, 255).permute(1, 2, 0)
        return Image.fromarray(
            rows.to(torch.uint8, memory_format=torch.contiguous_format).numpy(force=True)
        )


def _is_supported(header: JpegImageFile) -> bool:
    """The GPU's JPEG engines do not decode progressive files.

    TorchCodec applies an EXIF orientation, which the caller would then apply again.
    Decoders disagree on files whose Adobe marker declares RGB channels instead of YCbCr.
    """
    return (
        header.mode == "RGB"
        and header.info.get("adobe_transform") != 0
        and decoders.read_orientation(header) in (None, 1)
        and not header.info.get("progressive")
        and _MIN_PIXELS <= header.width * header.height <= LARGE_IMAGE_PIXELS
    )


def _is_complete(content: bytes) -> bool:
    """Check for the end marker, so that a truncated file gets the same error on any machine."""
    return content.find(_END_OF_IMAGE, content.rfind(_START_OF_SCAN)) > 0
