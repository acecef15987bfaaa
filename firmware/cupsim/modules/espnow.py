"""ESP-NOW, with the limits of its older builds."""

from cupsim.hardware import SIGNAL_DBM
from cupsim.modules.chip import CHIP, Misuse

_LONGEST = 250
_MOST_PEERS = 20


def _error(code: int, name: str) -> OSError:
    return OSError(-code, "ESP_ERR_ESPNOW_" + name)


class _Senders:
    """The driver locks this dictionary: it can be read, and any change raises TypeError."""

    def __init__(self, heard: "dict[bytes, list[int]]") -> None:
        self.get = heard.get

    def clear(self) -> None:
        raise TypeError


class ESPNow:
    def __init__(self) -> None:
        self._heard: "dict[bytes, list[int]]" = {}
        self.peers_table = _Senders(self._heard)
        self._active = False
        self._peers: "list[bytes]" = []
        self._buffer = bytearray()

    def config(self, rxbuf: int) -> None:
        if self._active:
            raise Misuse("rxbuf has no effect until the next active(True)")
        CHIP.hardware.receive_buffer = rxbuf

    def active(self, on: bool) -> None:
        if on and not CHIP.wifi_on:
            raise _error(0x306C, "IF")
        if on and CHIP.power_saving:
            raise Misuse("a station that saves power misses packets")
        self._active = on
        self._peers = []

    def _check_active(self) -> None:
        if not self._active:
            raise _error(0x3065, "NOT_INIT")

    def _check_known(self, mac: bytes) -> None:
        self._check_active()
        if mac not in self._peers:
            raise _error(0x3069, "NOT_FOUND")

    def add_peer(self, mac: bytes) -> None:
        self._check_active()
        if len(mac) != 6:
            raise ValueError("invalid buffer length")
        if mac in self._peers:
            raise _error(0x306B, "EXIST")
        if len(self._peers) == _MOST_PEERS:
            raise _error(0x3068, "FULL")
        self._peers.append(mac)

    def del_peer(self, mac: bytes) -> None:
        self._check_known(mac)
        self._peers.remove(mac)

    def send(self, *arguments: bytes) -> bool:
        """Positional only: the MAC, the message, and whether to wait for the acknowledgement."""
        if len(arguments) < 3 or arguments[2]:
            raise Misuse("waiting for an acknowledgement can outlast the sensor's FIFO")
        mac, message = arguments[:2]
        self._check_known(mac)
        if len(message) > _LONGEST:
            raise ValueError("msg too long")
        CHIP.hardware.sent.append((mac, bytes(message)))
        return True

    def irecv(self, timeout_ms: int = 300_000) -> "tuple[bytes | None, bytearray | None]":
        """The same buffer every time."""
        self._check_active()
        if timeout_ms:
            raise Misuse("it would block")
        if not CHIP.hardware.received:
            return None, None
        mac, message = CHIP.hardware.received.pop(0)
        self._heard[mac] = [SIGNAL_DBM, CHIP.hardware.ticks]
        self._buffer[:] = message
        return mac, self._buffer
