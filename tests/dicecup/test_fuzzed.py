"""The fuzzer's harness, on its starting inputs with each field in turn made hostile."""

import pytest

from tools.fuzz.wire import try_input

LINES = [
    "GREET 6 20",
    "hello 0000000100 1.0.0",
    "LINK 00 11",
    f"ORDERS stm {'71' * 8} 2a ff0000 3 11 20 'Ann 'come_up - {'01' * 12}",
    f"report 1 1 sfA 1 90 -48 roll {'71' * 8} {'e5' * 16}",
    "motion 0 AAAAAAAA",
]
HOSTILE = ["", "-", "-1", "zz", "9" * 60, "'" + "W" * 70]


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split()[0])
def test_no_field_upsets_the_cup_the_hub_or_the_table(line):
    words = line.split()
    for at in range(len(words)):
        spoilt = [" ".join([*words[:at], bad, *words[at + 1 :]]) for bad in HOSTILE]
        try_input("\n".join([line, *spoilt, " ".join(words[:at])]).encode())
