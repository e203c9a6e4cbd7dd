"""Picture files in and out."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeGuard

import cv2
import numpy as np

from calibration.sources.files import existing_file, writing
from common.arrays import Array, Picture
from common.errors import Unusable

if TYPE_CHECKING:
    from PIL.Image import Image

Pillow: TypeAlias = "Image"
DAMAGE = OSError, ValueError, SyntaxError, EOFError
MOST_PIXELS = 120_000_000
MOST_BYTES = 200_000_000


def read_picture(path: Path, enough: int | None = None) -> Picture:
    return decode(existing_file(path, MOST_BYTES).read_bytes(), str(path), enough=enough)


def _too_large(name: str, most_pixels: int) -> Unusable:
    return Unusable(f"{name}: the picture has more than the limit of {most_pixels // 10**6} megapixels.")


def is_image(thing: object) -> TypeGuard[Pillow]:
    from PIL.Image import Image

    return isinstance(thing, Image)


def from_image(image: Pillow, name: str, most_pixels: int = MOST_PIXELS) -> Picture:
    """An upright, 8-bit colour picture, whatever the image's turn, depth or channels."""
    from PIL import ExifTags, ImageOps

    if image.width * image.height > most_pixels:
        raise _too_large(name, most_pixels)
    try:
        if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:  # for any other, it would make a copy
            image = ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):
            return np.dstack([np.asarray(np.asarray(image) >> 8, np.uint8)] * 3)
        colour = image if image.mode == "RGB" else image.convert("RGB")
        return cv2.cvtColor(np.asarray(colour), cv2.COLOR_RGB2BGR)
    except (*DAMAGE, cv2.error):
        raise Unusable(f"{name}: the picture is cut off or damaged.") from None


def from_array(array: Array, name: str, rgb: bool = False) -> Picture:
    """From rows of grey, or of blue, green and red as OpenCV has them, with or without alpha."""
    layers = array[..., None] if array.ndim == 2 else array
    if layers.ndim != 3 or layers.shape[2] not in (1, 3, 4) or not layers.size or layers.dtype != np.uint8:
        found = f"{array.dtype} of shape {array.shape}"
        raise Unusable(
            f"{name}: expected uint8 of shape (height, width) or (height, width, 3 or 4), not {found}."
        )
    if layers[..., 0].size > MOST_PIXELS:
        raise _too_large(name, MOST_PIXELS)
    return np.ascontiguousarray(
        layers[..., [0, 0, 0] if layers.shape[2] == 1 else [2, 1, 0] if rgb else [0, 1, 2]]
    )


def decode(data: bytes, name: str, most_pixels: int = MOST_PIXELS, enough: int | None = None) -> Picture:
    """If so many pixels on the short side are `enough`, a much larger picture is made smaller."""
    from PIL import Image, UnidentifiedImageError  # slow to load, and a webcam does not need it

    formats = ["JPEG", "PNG", "WEBP", "BMP", "TIFF"]
    if data[4:8] == b"ftyp":
        import pillow_heif  # slow to load, and only iPhones need it

        pillow_heif.register_heif_opener()
        formats = ["HEIF"]
    try:
        with Image.open(io.BytesIO(data), formats=formats) as image:
            if image.width * image.height > most_pixels:
                raise _too_large(name, most_pixels)
            if enough:
                image.draft(None, (enough, enough))
            picture = from_image(image, name, most_pixels)
    except Image.DecompressionBombError:
        raise _too_large(name, most_pixels) from None
    except UnidentifiedImageError:
        raise Unusable(
            f"{name}: this is not a picture (JPEG, PNG, WebP or HEIC), or its start is damaged."
        ) from None
    except DAMAGE:
        raise Unusable(f"{name}: the picture is cut off or damaged.") from None
    if enough and (times := min(picture.shape[:2]) // enough) > 1:
        return cv2.resize(picture, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)
    return picture


def is_grey(picture: Picture) -> bool:
    sample = picture[:: max(len(picture) // 100, 1), :: max(len(picture) // 100, 1)]
    return bool(np.percentile(np.ptp(sample, axis=2), 99.5) < 4)


def check_picture_name(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".webp"):
        raise Unusable(f"{path}: a picture's name must end in .png, .jpg or .webp.")


def write_picture(path: Path, picture: Picture) -> None:
    check_picture_name(path)
    with writing(path):
        path.write_bytes(cv2.imencode(path.suffix.lower(), picture)[1].tobytes())


def jpeg(picture: Picture, quality: int = 80, widest: int = 10_000) -> bytes:
    if (zoom := widest / picture.shape[1]) < 1:
        picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
