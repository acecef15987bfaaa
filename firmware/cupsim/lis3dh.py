"""A LIS3DH, register by register: ranges, resolutions, the FIFO and the wake-up interrupt."""

_WHO_AM_I = 0x0F
_CTRL0 = 0x1E
_CTRL1, _CTRL2, _CTRL3, _CTRL4, _CTRL5, _CTRL6 = range(0x20, 0x26)
_REFERENCE = 0x26
_OUT_X_L, _OUT_Z_H = 0x28, 0x2D
_FIFO_CTRL, _FIFO_SRC, _INT1_CFG, _INT1_SRC, _INT1_THS = range(0x2E, 0x33)
_READ_ONLY = (_WHO_AM_I, _FIFO_SRC, _INT1_SRC) + tuple(range(0x27, 0x2E))

_DEPTH = 32
_BYPASS, _STOP_WHEN_FULL = 0, 1
_RATES_HZ = (0, 1, 10, 25, 50, 100, 200, 400)
_MG_A_DIGIT = (1, 2, 4, 12)  # of twelve bits, by range
_MG_A_THRESHOLD_STEP = (16, 32, 62, 186)


class Lis3dhChip:
    def __init__(self) -> None:
        self._felt = (0, 0, 1000)
        self.power_up()

    def power_up(self) -> None:
        self.registers = bytearray(0x40)
        self.registers[_WHO_AM_I] = 0x33
        self.registers[_CTRL0] = 0x10
        self.registers[_CTRL1] = 0x07
        self.interrupt = False
        self._fifo: "list[bytes]" = []
        self._newest = bytes(6)
        self._zero = (0, 0, 0)
        self._pointer = self._phase = 0
        self._stepping = False

    @property
    def waiting(self) -> int:
        return len(self._fifo)

    @property
    def int1(self) -> int:
        """The level of the INT1 pin."""
        raised = self.interrupt and bool(self.registers[_CTRL3] & 0x40)
        return int(raised != bool(self.registers[_CTRL6] & 0x02))

    def sense(self, x: int, y: int, z: int) -> None:
        """Feel this acceleration, in mg, for 2.5 ms."""
        registers = self.registers
        self._felt = (x, y, z)
        self._phase += _RATES_HZ[min(registers[_CTRL1] >> 4, 7)]
        if self._phase < 400:
            return
        self._phase -= 400
        x, y, z = self._count(x, 1), self._count(y, 2), self._count(z, 4)
        self._newest = bytes((x & 255, x >> 8, y & 255, y >> 8, z & 255, z >> 8))
        mode = self._fifo_mode()
        if mode != _BYPASS and (mode != _STOP_WHEN_FULL or len(self._fifo) < _DEPTH):
            self._fifo.append(self._newest)
            del self._fifo[:-_DEPTH]
        if registers[_INT1_CFG]:
            self._watch()

    def write(self, data: bytes) -> None:
        self._pointer, self._stepping = data[0] & 0x3F, bool(data[0] & 0x80)
        for value in data[1:]:
            if self._pointer not in _READ_ONLY:
                self.registers[self._pointer] = value
            if self._fifo_mode() == _BYPASS:
                self._fifo = []
            self._step()

    def read_into(self, into: "bytearray | memoryview") -> None:
        # A whole sample in one step: the same bytes as below, and a night of play is mostly this.
        if self._pointer == _OUT_X_L and self._stepping and len(into) == 6 and self._fifo:
            into[:] = self._fifo.pop(0)
            return
        for at in range(len(into)):
            into[at] = self._read()
            self._step()

    def _count(self, mg: int, axis_bit: int) -> int:
        """Sixteen bits, left-justified."""
        control, form = self.registers[_CTRL1], self.registers[_CTRL4]
        if not control & axis_bit:
            return 0
        step = _MG_A_DIGIT[form >> 4 & 3]
        digits = max(-2048, min(2047, (2 * mg + step) // (2 * step)))
        kept = 0xFF00 if control & 0x08 else 0xFFF0 if form & 0x08 else 0xFFC0
        return digits << 4 & kept

    def _fifo_mode(self) -> int:
        return self.registers[_FIFO_CTRL] >> 6 if self.registers[_CTRL5] & 0x40 else _BYPASS

    def _watch(self) -> None:
        registers = self.registers
        threshold = registers[_INT1_THS] * _MG_A_THRESHOLD_STEP[registers[_CTRL4] >> 4 & 3]
        zero = self._zero if registers[_CTRL2] & 0x01 else (0, 0, 0)
        moved = any(
            registers[_INT1_CFG] & 2 << 2 * axis and abs(self._felt[axis] - zero[axis]) > threshold
            for axis in range(3)
        )
        self.interrupt = moved or (self.interrupt and bool(registers[_CTRL5] & 0x08))

    def _read(self) -> int:
        register = self._pointer
        if _OUT_X_L <= register <= _OUT_Z_H:
            sample = self._fifo[0] if self._fifo else self._newest
            if register == _OUT_Z_H:
                del self._fifo[:1]
            return sample[register - _OUT_X_L]
        if register == _FIFO_SRC:
            waiting = len(self._fifo)
            return 0x40 | 31 if waiting == _DEPTH else waiting or 0x20
        if register == _INT1_SRC:
            active, self.interrupt = self.interrupt, False
            return 0x40 if active else 0
        if register == _REFERENCE:
            self._zero = self._felt
        return self.registers[register]

    def _step(self) -> None:
        if self._stepping:
            self._pointer = (self._pointer + 1) & 0x3F
