"""Stand-ins for the modules of an ESP32-C3, so that the pin binding runs on the unix port.

They have only what that chip has. Where it would raise, they raise the same; where it would
quietly go wrong, they raise `Misuse`.
"""

import sys

from cupsim.modules import esp32, espnow, machine, neopixel, network, os, time


def install() -> None:
    """Call it before the firmware is imported."""
    for module in (esp32, espnow, machine, neopixel, network, os, time):
        sys.modules[module.__name__.split(".")[-1]] = module
