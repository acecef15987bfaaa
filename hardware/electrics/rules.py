"""What the ESP32-C3 asks of whatever is soldered to it."""

from collections.abc import Iterator

from hardware.electrics.circuit import GROUND, SUPPLY, SWITCHED_CELL, Circuit, gpios

STRAPPING = {2, 8, 9}  # sampled at reset, and all must read high
WAKING = {0, 1, 2, 3, 4, 5}
FIRST_ADC = {0, 1, 2, 3, 4}  # the second ADC is unreliable
BOOT_LOG = 21  # the ROM prints here at every reset
FULL_CELL_VOLTS = 4.2
ADC_VOLTS = 2.5


def broken_rules(circuit: Circuit) -> list[str]:
    """A sentence for each rule that the circuit breaks."""
    rules = (_strapping, _waking, _cell_sense, _motor)
    return [complaint for rule in rules for complaint in rule(circuit)]


def _ohms(circuit: Circuit, one: str, other: str) -> int:
    """The resistor between two nets, or 0 where there is none."""
    between = (part.ohms for part in circuit.values() if set(part.pins.values()) == {one, other})
    return max(between, default=0)


def _paths(circuit: Circuit, net: str) -> set[str]:
    """Every net that resistors and closed switches can join this one to, stopping at a rail."""
    conductors = [
        set(part.pins.values())
        for name, part in circuit.items()
        if part.ohms or name.startswith("SW")
    ]
    reached, waiting = {net}, [net]
    while waiting:
        here = waiting.pop()
        further = {end for ends in conductors if here in ends for end in ends} - reached
        reached |= further
        waiting += further - {GROUND, SUPPLY, SWITCHED_CELL}
    return reached


def _strapping(circuit: Circuit) -> Iterator[str]:
    driven = {circuit["U2"].pins["INT"], circuit["U2"].pins["SDA"]}
    for net, gpio in gpios(circuit).items():
        if gpio == BOOT_LOG:
            yield f"{net} is on GPIO{gpio}, which toggles at every boot"
        if gpio not in STRAPPING:
            continue
        if net in driven or GROUND in _paths(circuit, net):
            yield f"{net} can hold strapping pin GPIO{gpio} low at reset"
        if not _ohms(circuit, net, SUPPLY):
            yield f"{net} is on strapping pin GPIO{gpio} with no pull-up"


def _waking(circuit: Circuit) -> Iterator[str]:
    for net in ("MOTION", "BUTTON"):
        if (gpio := gpios(circuit)[net]) not in WAKING:
            yield f"{net} is on GPIO{gpio}, which cannot wake the chip"
    # One level serves every waking pin, and the accelerometer's interrupt is set active low.
    if set(circuit["SW2"].pins.values()) != {"BUTTON", GROUND}:
        yield "BUTTON must close to ground, since every waking pin wakes on low"
    if GROUND in _paths(circuit, "MOTION") or _ohms(circuit, "BUTTON", GROUND):
        yield "a waking pin is pulled low, so the cup would never stay asleep"


def _cell_sense(circuit: Circuit) -> Iterator[str]:
    if (gpio := gpios(circuit)["BATTERY"]) not in FIRST_ADC:
        yield f"BATTERY is on GPIO{gpio}, which is not on ADC1"
    upper, lower = _ohms(circuit, SWITCHED_CELL, "BATTERY"), _ohms(circuit, "BATTERY", GROUND)
    if not lower or FULL_CELL_VOLTS * lower / (upper + lower) > ADC_VOLTS:
        yield f"a full cell puts more than {ADC_VOLTS} V on BATTERY"
    elif upper != lower:
        yield "BATTERY must be half the cell's voltage, as the firmware doubles it"


def _motor(circuit: Circuit) -> Iterator[str]:
    if GROUND not in _paths(circuit, circuit["Q1"].pins["G"]):
        yield "the MOSFET's gate has no pull-down, so the motor may run at boot and in sleep"
    motor = circuit["M1"].pins
    if not any(part.pins == {"A": motor["-"], "K": motor["+"]} for part in circuit.values()):
        yield "the motor has no flyback diode with its cathode to the supply"
