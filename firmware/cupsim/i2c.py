"""An I2C bus with emulated chips on it, driven as `machine.I2C` is."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Chip(Protocol):
        def write(self, data: bytes) -> None: ...
        def read_into(self, into: "bytearray | memoryview") -> None: ...


_ENODEV = 19


class Bus:
    def __init__(self, chips: "dict[int, Chip]") -> None:
        self.chips = chips

    def writeto(self, address: int, data: "bytes | bytearray") -> int:
        self._chip(address).write(bytes(data))
        return len(data)

    def writeto_mem(self, address: int, register: int, data: bytes) -> None:
        self._chip(address).write(bytes((register,)) + bytes(data))

    def readfrom_mem_into(
        self, address: int, register: int, into: "bytearray | memoryview"
    ) -> None:
        chip = self._chip(address)
        chip.write(bytes((register,)))
        chip.read_into(into)

    def readfrom_mem(self, address: int, register: int, count: int) -> bytes:
        into = bytearray(count)
        self.readfrom_mem_into(address, register, into)
        return bytes(into)

    def _chip(self, address: int) -> "Chip":
        if address not in self.chips:
            raise OSError(_ENODEV)
        return self.chips[address]
