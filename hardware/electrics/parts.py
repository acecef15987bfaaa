"""What to order. Prices are rough: one piece's share of a small pack, before post and tax."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Item:
    quantity: int
    cents: int
    name: str
    detail: str
    marks: str = ""  # its names in the wiring diagram


def filament(grams: int, cents_a_kilo: int, name: str, prints: str) -> Item:
    return Item(1, round(grams * cents_a_kilo / 1000), name, f"About {grams} g: {prints}")


XIAO = Item(
    1,
    499,
    "Seeed Studio XIAO ESP32-C3 (113991054)",
    "With its U.FL antenna, which must be fitted; headers not soldered",
    "U1",
)
ACCELEROMETER = Item(
    1,
    495,
    "Adafruit LIS3DH breakout, STEMMA QT (2809)",
    "25.4 x 17.8 mm; four 2.5 mm holes on 20.3 x 12.7 mm; pins VIN 3Vo GND SCL SDA INT",
    "U2",
)
DISPLAY = Item(
    1,
    200,
    "0.96 inch 128x64 SSD1306 OLED module, I2C, white",
    "Four pins in the order GND VCC SCL SDA (some are VCC GND: read the board); address 0x3C; "
    "27.5 x 27.8 mm, holes on 23.5 x 23.8 mm; not the 1.3 inch SH1106",
    "U3",
)
TILT = Item(1, 10, "SW-520D ball tilt switch", "Bare can, 5.2 x 12 mm; closes leads down", "SW3")
DATA_LEAD = Item(1, 300, "USB-A to USB-C data cable, 2 m", "Not a charge-only cable")

BENCH_CUP = (
    XIAO,
    ACCELEROMETER,
    DISPLAY,
    TILT,
    Item(1, 5, "6 x 6 mm tactile switch, through-hole", "Normally open", "SW2"),
    Item(2, 50, "170-point mini breadboard", "35 x 47 mm, adhesive back"),
    Item(1, 15, "40-way 2.54 mm pin header", "Two lengths of seven for the XIAO"),
    Item(16, 3, "Solid jumper wire, 22 AWG", "Cut short, so that it stays in when shaken"),
    DATA_LEAD,
    Item(1, 100, "Rigid plastic tumbler, about 500 ml", "Flat base at least 70 mm across"),
)

CUP = (
    XIAO,
    ACCELEROMETER,
    DISPLAY,
    Item(
        1,
        550,
        "LP503562 LiPo cell, 3.7 V 1200 mAh, protected",
        "5 x 35 x 62 mm (at most 6 x 35 x 63); JST PH 2.0 mm plug, red +, wired as Adafruit 258 "
        "(the same cell, about 10 USD). Sellers differ: meter the polarity before plugging in",
        "BT1",
    ),
    Item(1, 15, "JST PH 2.0 mm 2-pin socket on 100 mm leads", "Mates with the cell's plug"),
    Item(1, 15, "WS2812B on a 10 mm round board", "Pads 5V DIN GND on the back", "U4"),
    Item(1, 35, "1027 coin vibration motor, 3 V", "10 x 2.7 mm, adhesive back, about 90 mA", "M1"),
    TILT,
    Item(
        1,
        45,
        "PBS-33B 12 mm splash-proof push button",
        "Momentary, normally open, with nut; at most 20 mm behind its flange",
        "SW2",
    ),
    Item(1, 5, "SS12D00G4 slide switch", "Rated 0.5 A; 8.6 x 3.7 x 3.6 mm, 4 mm lever", "SW1"),
    Item(1, 5, "AO3400A N-channel MOSFET", "SOT-23: 1 gate, 2 source, 3 drain", "Q1"),
    Item(1, 3, "1N5819 Schottky diode", "DO-41; the band is the cathode", "CR1"),
    Item(2, 1, "220 kΩ resistor", "1%, 1/8 W, axial", "R1 R2"),
    Item(2, 1, "10 kΩ resistor", "1/8 W, axial", "R3 R6"),
    Item(2, 1, "330 Ω resistor", "1/8 W, axial", "R4 R5"),
    Item(1, 2, "100 nF ceramic capacitor", "Radial, 2.54 mm", "C1"),
    Item(1, 8, "22 µF ceramic capacitor", "X5R, 10 V or more, radial", "C2"),
    Item(1, 8, "Perfboard, 2.54 mm pitch", "Cut to 6 x 11 holes, 15 x 28 mm"),
    Item(1, 60, "Clear polycarbonate disc, 60 x 2 mm", "The window; alcohol crazes acrylic"),
    Item(1, 20, "O-ring, 50 mm bore x 2 mm", "Silicone, 50 Shore A"),
    Item(18, 1, "M2 x 5 pan-head self-tapping screw", "Boards, clamps and the cell's cover"),
    Item(4, 2, "M3 x 10 pan-head self-tapping screw", "Stainless; the deck"),
    Item(4, 3, "M3 x 16 countersunk self-tapping screw", "Stainless; the base"),
    Item(
        1,
        10,
        "EVA foam sheet, 2 mm",
        "80 x 110 mm; pads the cell on all six sides; with double-sided tape",
    ),
    Item(3, 15, "Stranded silicone wire, 28 AWG, by the metre", "With heat-shrink sleeve"),
    Item(8, 1, "Cable tie, 2.5 x 100 mm", "Strain relief"),
    Item(1, 10, "Neutral-cure silicone sealant", "About 3 ml; acetic kinds corrode copper"),
    filament(165, 2000, "PETG filament, matte black", "shell, deck, cover, clamps. Never PLA"),
    filament(35, 2000, "PETG filament, clear", "base"),
    filament(15, 2500, "TPU 95A filament, black", "rim, gasket"),
)

TABLE = (
    *(replace(item, quantity=4 * item.quantity) for item in CUP),
    replace(XIAO, detail="The hub: nothing but its antenna is fitted", marks=""),
    replace(DATA_LEAD, detail="Hub to Pi, and for flashing the cups; not a charge-only cable"),
    Item(1, 4500, "Raspberry Pi 4 Model B, 2 GB", "Runs the kiosk"),
    Item(1, 800, "Raspberry Pi 15 W USB-C power supply", "5.1 V 3 A; for the Pi"),
    Item(1, 800, "Aluminium passive case for the Raspberry Pi 4", "No fan to draw in spills"),
    Item(1, 1200, "SanDisk High Endurance microSD card, 32 GB", "Every throw is written to it"),
    Item(
        1,
        10500,
        "Waveshare 10.1inch HDMI LCD (B) with case",
        "1280x800 IPS, capacitive touch over USB; with its stand and USB cables",
    ),
    Item(1, 700, "USB supply, 5 V 2 A", "For the screen"),
    Item(1, 500, "Micro-HDMI to HDMI cable, 1 m", "Pi to screen"),
    Item(1, 1250, "Adafruit Mini External USB Stereo Speaker (3369)", "Sound and power over USB"),
    filament(150, 2000, "PETG filament, any colour", "rack"),
    Item(1, 1600, "Four-port USB-A supply, 5 V, 4 A or more in all", "The rack; UL or CE listed"),
    Item(
        4,
        250,
        "USB-A to USB-C cable, 1 m, up/down right-angle plug",
        "The rack; plug body at most 12.3 x 6.5 mm and 18 mm long, cable at most 3.5 mm",
    ),
    Item(4, 10, "Adhesive rubber foot, 12 mm", "Under the rack"),
)

LISTS = {"bench-cup": BENCH_CUP, "cup": CUP, "table": TABLE}


def order(items: tuple[Item, ...]) -> list[list[str]]:
    def dollars(cents: int) -> str:
        return f"{cents / 100:.2f}"

    rows = [["part", "detail", "marks", "quantity", "unit_usd", "total_usd"]]
    for item in items:
        prices = [dollars(item.cents), dollars(item.cents * item.quantity)]
        rows.append([item.name, item.detail, item.marks, str(item.quantity), *prices])
    total = sum(item.cents * item.quantity for item in items)
    return [*rows, ["Total", "", "", "", "", dollars(total)]]
