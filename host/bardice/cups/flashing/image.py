"""Installing MicroPython itself, with esptool."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from bardice.cups.flashing.programs import run_module
from bardice.errors import BardiceError

WHERE_TO_GET_ONE = "https://micropython.org/download/SEEED_XIAO_ESP32C3/"

_MAGIC = b"\xe9"
_CHIP_ID = slice(12, 14)
_ESP32_C3 = b"\x05\x00"
# A whole image has its partition table here. The .app-bin beside it on the site has not.
_PARTITIONS_AT = 0x8000
_PARTITION_MAGIC = b"\xaa\x50"
_FLASH_BYTES = 4 * 2**20
_SILENCE_SECONDS = 180  # erasing prints nothing


def check_image(image: Path) -> None:
    """Refuse the wrong file before anything is erased."""
    with image.open("rb") as file:
        data = file.read(_FLASH_BYTES + 1)
    if len(data) > _FLASH_BYTES:
        fault = "is larger than the board's 4 MB"
    elif not data.startswith(_MAGIC):
        fault = "is not a firmware image"
    elif data[_CHIP_ID] != _ESP32_C3:
        fault = "is for another chip than the ESP32-C3"
    elif not data.startswith(_PARTITION_MAGIC, _PARTITIONS_AT):
        fault = "is only part of an image"
    elif not find_spec("esptool"):
        raise BardiceError("--image needs esptool. Install it beside bardice: pip install esptool")
    else:
        return
    raise BardiceError(f"{image} {fault}. Get the .bin from {WHERE_TO_GET_ONE}")


def write_image(device: str, image: Path, hear: Callable[[str], None]) -> None:
    """Erase the board, and write the image. esptool checks what it has written."""
    words = ["--chip", "esp32c3", "--port", device, "write-flash", "--erase-all", "0"]
    ran = run_module("esptool", [*words, str(image.resolve())], _SILENCE_SECONDS, hear)
    if not ran.ok:
        cause = next((line for line in ran.lines if "error" in line.lower()), ran.last_words)
        cause = cause.rpartition("occurred: ")[2].rstrip(".")
        raise BardiceError(
            f"esptool could not write MicroPython ({cause}). Hold BOOT while you plug the board "
            "in, and flash again."
        )
