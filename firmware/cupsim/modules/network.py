"""The Wi-Fi station, which ESP-NOW rides on."""

from cupsim.modules.chip import CHIP, Misuse

STA_IF = 0


class WLAN:
    PM_NONE = 0

    def __init__(self, interface: int) -> None:
        if interface != STA_IF:
            raise Misuse("only the station has the board's own MAC")

    def active(self, on: bool) -> None:
        CHIP.wifi_on = on
        CHIP.hardware.channel = (CHIP.hardware.channel or 1) if on else 0

    def config(
        self, asked: str = "", channel: int = 0, pm: "int | None" = None, txpower: int = 0
    ) -> "bytes | None":
        if asked:
            if asked != "mac":
                raise ValueError("unknown config param")
            return CHIP.mac
        if not CHIP.wifi_on:
            raise OSError("Wifi Not Started")
        channel, txpower = channel or CHIP.hardware.channel, txpower or CHIP.hardware.power
        if not 1 <= channel <= 11 or not 2 <= txpower <= 21:
            raise OSError("Wifi Invalid Argument")
        CHIP.hardware.channel, CHIP.hardware.power = channel, txpower
        if pm is not None:
            CHIP.power_saving = pm != WLAN.PM_NONE
        return None
