import hashlib
import json
import re
from pathlib import Path

import pytest

from bardice.errors import BardiceError, CheckFailed
from bardice.fairness import read_proof, verify

# A game of Boss with a no-roll allowed, a throw voided, a choice undone, and a reopening.
FILE = Path(__file__).with_name("format-1.proof")
PROOF = FILE.read_text(encoding="utf-8")
LINES = PROOF.splitlines()


def check(lines):
    return verify(read_proof("\n".join(lines).encode()))


def resealed(lines):
    """As a forger would, who knows how a seal is made."""
    forged = []
    for line in lines:
        above = "".join(f"{each}\n" for each in forged).encode()
        forged.append(f"seal {hashlib.sha256(above).hexdigest()}" if line[:5] == "seal " else line)
    return forged


def first(start):
    return next(number for number, line in enumerate(LINES) if line.startswith(start))


def test_a_proof_of_the_first_format_verifies_with_no_ledger(bardice, data):
    verdict = json.loads(bardice("verify", FILE, "--json").stdout)
    assert (verdict["ok"], verdict["throws"]) == (True, PROOF.count("\nthrow "))
    assert not data.exists()
    assert resealed(LINES) == LINES
    assert read_proof(PROOF.encode()).proof() == PROOF


def test_a_throw_can_be_checked_with_sha256_alone_as_the_manual_says():
    _, secret, _, commitment = LINES[first("secret")].split()
    terms = "\n".join(LINES[: first("secret")]).encode()
    hashed = hashlib.sha256(b"bardice commitment\n" + bytes.fromhex(secret) + terms)
    assert hashed.hexdigest() == commitment
    throw = re.search(r"entropy (\w+) seat (\d) .*faces=(\d+)", LINES[first("throw")])
    entropy, seat, faces = throw.groups()
    numbers = int(seat).to_bytes(4) + (0).to_bytes(4)
    seed = b"bardice throw\n" + bytes.fromhex(secret) + numbers + bytes.fromhex(entropy)
    block = hashlib.sha256(hashlib.sha256(seed).digest() + bytes(4)).digest()
    assert "".join(str(byte % 6 + 1) for byte in block if byte < 252).startswith(faces)


def test_changing_any_character_fails():
    for at, char in enumerate(PROOF.rstrip()):
        with pytest.raises(CheckFailed):
            check([PROOF[:at] + ("1" if char == "0" else "0") + PROOF[at + 1 :]])


def test_dropping_repeating_or_swapping_any_line_fails():
    for at, line in enumerate(LINES):
        above, below = LINES[:at], LINES[at + 1 :]
        changes = [above + below, [*above, line, line, *below], [*above, "# x", line, *below]]
        for changed in changes + [[*above, below[0], line, *below[1:]] for _ in below[:1]]:
            with pytest.raises(CheckFailed):
                check(changed)


def test_a_proof_cut_short_fails_except_at_the_seal_that_was_shown_then():
    for length in range(1, len(LINES)):
        if length == first("seal") + 1:
            assert check(LINES[:length]).seals == check(LINES).seals[:1]
        else:
            with pytest.raises(CheckFailed):
                check(LINES[:length])


@pytest.mark.parametrize(
    ("start", "old", "new", "named_at", "why"),
    [
        ("option stake", '"100"', '"900"', "secret", "commitment is not"),
        ("player", "Ann", "Cy", "secret", "commitment is not"),
        ("game", "money", "fun", "secret", "commitment is not"),
        ("throw", "faces=6", "faces=1", "throw", "Ann's throw 1 works out as 6"),
        ("throw", "seat 0", "seat 1", "throw", "another seat"),
        ("throw", "sides 6", "sides 10", "throw", "this game's dice"),
        ("no-roll", "entropy ", "entropy 00", "throw", "not the no-roll"),
        ("move", "seat 0", "seat 1", "move", "not that seat's turn"),
        ("taken-back void", "void", "undo", "taken-back void", "dice have been seen"),
        ("finished", "100,-100", "-100,100", "finished", "These moves give"),
    ],
)
def test_a_resealed_forgery_is_caught_at_its_first_false_line(start, old, new, named_at, why):
    lines = list(LINES)
    lines[first(start)] = lines[first(start)].replace(old, new)
    with pytest.raises(CheckFailed, match=f"line {first(named_at) + 1}: .*{why}"):
        check(resealed(lines))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_proof_survives_mail_and_notepad(encoding):
    mailed = "\r\n" + PROOF.replace("\n", "  \r\n") + "\r\n"
    assert verify(read_proof(mailed.encode(encoding))) == check(LINES)


def test_an_altered_proof_is_status_1_and_anything_else_2(bardice, tmp_path):
    (tmp_path / "altered").write_text(PROOF.replace("dropped", "kicked"), encoding="utf-8")
    (tmp_path / "letter").write_bytes(b"Dear Ann\xff")
    ends = [bardice("verify", tmp_path / name) for name in ("altered", "letter", "absent", "")]
    assert [(end.returncode, end.stderr.count("\n")) for end in ends] == [(1, 1)] + [(2, 1)] * 3


def test_a_huge_file_is_refused_unread():
    with pytest.raises(BardiceError, match="over 16 MB"):
        read_proof(bytes(16 * 2**20 + 1))
