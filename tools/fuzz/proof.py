"""Fuzz the proof reader and `verify`: `python tools/fuzz/proof.py -max_total_time=60`.

An input is a list of edits to a real proof, which is then sealed again, as a forger would, so
that the fuzzer gets past the seal. Anything but a verdict or a BardiceError is a find.
"""

import hashlib
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bardice.fairness", "bardice.engine"]):
    from bardice.errors import BardiceError
    from bardice.fairness import derivation, read_proof, replay, verify

SOUND = (Path(__file__).parents[2] / "tests/fairness/format-1.proof").read_bytes()
WORDS = sorted({*SOUND.split(), b"0", b"7", b"-1", b"999999999", b"none", b'""', b"voided"})


def edited(fuzz: atheris.FuzzedDataProvider) -> list[bytes]:
    lines = SOUND.splitlines()
    while fuzz.remaining_bytes() and len(lines) > 1:
        at = fuzz.ConsumeIntInRange(0, len(lines) - 1)
        match fuzz.ConsumeIntInRange(0, 4):
            case 0:
                del lines[at]
            case 1:
                lines.insert(at, fuzz.PickValueInList(lines))
            case 2:
                words = lines[at].split(b" ")
                words[fuzz.ConsumeIntInRange(0, len(words) - 1)] = fuzz.PickValueInList(WORDS)
                lines[at] = b" ".join(words)
            case 3:
                cut = fuzz.ConsumeIntInRange(0, len(lines[at]))
                lines[at] = lines[at][:cut] + fuzz.ConsumeBytes(2) + lines[at][cut + 1 :]
            case 4:
                lines[at:] = [lines[-1]]
    return lines


def forged(lines: list[bytes]) -> bytes:
    text = b""
    terms: list[str] = []
    for line in lines:
        if line.startswith(b"seal "):
            line = b"seal " + hashlib.sha256(text).hexdigest().encode()
        elif line.startswith(b"secret "):
            with suppress(ValueError):
                terms = terms or text.decode().splitlines()
                made = derivation.commitment(bytes.fromhex(line[7:71].decode()), terms)
                line = line[:71] + b" commitment " + made.hex().encode()
        text += line + b"\n"
    return text


def check(data: bytes) -> None:
    lines = edited(atheris.FuzzedDataProvider(data))
    with suppress(BardiceError):
        verify(read_proof(data))
    with suppress(BardiceError):
        story = read_proof(b"\n".join(lines))
        verify(story)
        assert SOUND.startswith(story.proof().encode()), "an altered proof verifies"
    with suppress(BardiceError):
        story = read_proof(forged(lines))
        verify(story)
        list(replay(story))


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
