"""How long a cup lasts when it is seated all night, and so never sleeps or rests its radio."""

from dataclasses import dataclass

CELL_MAH = 1200
USABLE = 0.8  # the rest lies below what the regulator can use, or is lost to age
THROWS_AN_HOUR = 60
MOTOR_SECONDS_A_THROW = 2.5  # the rattle while it is shaken, and the buzz that says it counted


@dataclass(frozen=True)
class Load:
    name: str
    milliamps: float
    duty: float
    basis: str

    @property
    def mean(self) -> float:
        return self.milliamps * self.duty


# The regulator is linear, so a milliamp at 3.3 V is a milliamp from the cell.
SEATED = (
    Load("XIAO, radio listening", 75, 1, "Seeed's figure; no power saving"),
    Load("XIAO, sending", 275, 0.005, "350 mA peaks; 2 ms a line, 2.5 lines a second"),
    Load("Display", 12, 1, "typical with a third of the pixels lit; counted as never dark"),
    Load("WS2812B, dark", 1, 1, "typical"),
    Load("WS2812B, live", 27, 0.25, "white, 50 mA, at the firmware's mean level; one turn in four"),
    Load("WS2812B, waiting", 5, 0.75, "white at the firmware's seated level"),
    Load(
        "Motor",
        90,
        THROWS_AN_HOUR * MOTOR_SECONDS_A_THROW / 3600,
        f"typical; {THROWS_AN_HOUR} throws an hour, {MOTOR_SECONDS_A_THROW} s each",
    ),
    Load("LIS3DH board", 0.8, 1, "73 µA at 400 Hz; the rest is its regulator and LED"),
    Load("Pull-ups and divider", 0.5, 1, "10 kΩ on the idle light pin; two closed switches"),
)


def mean_milliamps(loads: tuple[Load, ...]) -> float:
    return sum(load.mean for load in loads)


def hours(loads: tuple[Load, ...], cell_mah: int = CELL_MAH) -> float:
    return cell_mah * USABLE / mean_milliamps(loads)


def budget(loads: tuple[Load, ...]) -> list[list[str]]:
    return [
        ["load", "ma", "duty", "mean_ma", "basis"],
        *(
            [load.name, f"{load.milliamps:g}", f"{load.duty:.3f}", f"{load.mean:.2f}", load.basis]
            for load in loads
        ),
        ["Total", "", "", f"{mean_milliamps(loads):.2f}", "calculated; nothing was measured"],
        ["Hours seated", "", "", f"{hours(loads):.1f}", f"{USABLE:.0%} of {CELL_MAH} mAh"],
    ]
