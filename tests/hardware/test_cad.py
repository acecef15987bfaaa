"""The design passes each geometric check, and each check fails on a design that deserves it."""

import math
from dataclasses import replace
from pathlib import Path

import pytest

pytest.importorskip("manifold3d", reason="the CAD was not checked: install the `hardware` extra")

from hardware import make
from hardware.cad import assembly, checks, privacy, stl
from hardware.cad.shapes import box, posts, turned
from hardware.cad.sizes import PIXELS, Sizes
from hardware.electrics import circuit, diagram

pytestmark = pytest.mark.long
HARDWARE = Path(__file__).parents[2] / "hardware"
SIZES = Sizes()


@pytest.fixture(scope="module")
def cup():
    return assembly.assemble(SIZES)


def altered(cup, name, change):
    return {**cup, name: replace(cup[name], coloured=[(change(cup[name].solid), "")])}


def failures(findings):
    return [finding.words for finding in findings if not finding.passed]


def files(folder, pattern):
    return {path.name: path.read_bytes() for path in folder.glob(pattern)}


def test_one_script_passes_every_check_and_makes_what_is_committed(tmp_path):
    assert make.main(["--out", str(tmp_path)]) == 0
    assert files(tmp_path, "pictures/*").keys() == files(HARDWARE, "pictures/*").keys()
    made, committed = files(tmp_path, "stl/*"), files(HARDWARE, "stl/*")
    assert made.keys() == committed.keys()
    for name, data in committed.items():
        assert checks.watertight(name, data).passed
        # Another release of the kernel may cut the same surface into other triangles.
        assert checks.volume(stl.decode(data)) == pytest.approx(
            checks.volume(stl.decode(made[name])), rel=1e-4
        )


def test_a_design_that_fails_writes_nothing(tmp_path, capsys):
    assert make.main(["--out", str(tmp_path), "--set", "cell_length=80"]) == 1
    assert "runs into" in capsys.readouterr().out
    assert list(tmp_path.iterdir()) == []


def test_other_sizes_make_a_sound_cup_too():
    sizes = ["diameter=93", "height=108", "cell_thickness=7", "window_thickness=3", "play=0.4"]
    assert make.main(["--check", *(f"--set={size}" for size in sizes)]) == 0


def test_a_mesh_with_a_hole_or_inside_out_is_not_watertight():
    cube = stl.triangles(box((0, 9), (0, 9), (0, 9)))
    assert checks.watertight("cube", stl.encode(cube)).passed
    assert not checks.watertight("holed", stl.encode(cube[1:])).passed
    assert not checks.watertight("inside out", stl.encode(cube[:, ::-1])).passed


@pytest.mark.parametrize(("degrees", "prints"), [(44, True), (48, False)])
def test_an_overhang_prints_up_to_45_degrees(degrees, prints):
    cone = turned([(0, 0), (5, 0), (5 + 5 * math.tan(math.radians(degrees)), 5), (0, 5)])
    assert checks.printable("cone", cone, SIZES).passed is prints


def test_the_shell_needs_supports_the_other_way_up(cup):
    assert not checks.printable("shell", cup["shell"].solid, SIZES).passed


def test_a_part_in_two_pieces_or_too_big_for_the_bed_does_not_print():
    assert not checks.printable("two", posts([(0, 0), (9, 0)], 4, (0, 1)), SIZES).passed
    assert not checks.printable("long", box((0, 221), (0, 9), (0, 1)), SIZES).passed


@pytest.mark.parametrize(
    ("name", "by", "complaint"),
    [
        ("perfboard", (-8, 0, 0), "runs into perfboard"),
        ("accelerometer", (0, 0, -0.3), "deck is not seated on accelerometer"),
        ("cell plug", (-12, -27, 0.2), "button is 0.40 mm from cell plug"),
    ],
)
def test_a_component_out_of_place_does_not_fit(cup, name, by, complaint):
    finding = checks.fits(altered(cup, name, lambda solid: solid.translate(by)))
    assert not finding.passed
    assert complaint in finding.words


def test_a_lever_that_stands_proud_stops_the_deck_going_in(cup):
    proud = altered(cup, "power switch", lambda solid: solid.translate((-1, 0, 0)))
    assert not checks.deck_goes_in(proud).passed


def test_thin_foam_or_a_screw_near_the_cell_is_caught(cup):
    assert not checks.cell_is_padded(assembly.assemble(Sizes(foam=1))).passed
    near = altered(cup, "cover screws", lambda solid: solid.translate((0, 3, 0)))
    assert not checks.cell_is_padded(near).passed


def test_a_nicked_o_ring_leaks(cup):
    nicked = altered(cup, "O-ring", lambda ring: ring - box((0, 0.2), (0, 40), (0, 99)))
    assert not checks.sealed(nicked, SIZES).passed


def test_a_shell_without_holes_hides_the_usb_port_and_the_switch(cup):
    filled = turned([(41.2, 20), (43, 20), (43, 45), (41.2, 45)])
    blocked = failures(checks.reachable(altered(cup, "shell", lambda s: s + filled), SIZES))
    assert [("USB" in words, "switch" in words) for words in blocked] == [(1, 0), (0, 1)]


def test_a_sunken_button_cannot_be_pressed(cup):
    sunken = altered(cup, "button", lambda solid: solid.translate((0, 5, 0)))
    assert failures(checks.reachable(sunken, SIZES)) == [
        "an 18 mm finger presses the button: shell in its way"
    ]


@pytest.mark.parametrize("sizes", [Sizes(bore=80), Sizes(display_depth=48)])
def test_a_wide_mouth_or_a_shallow_display_shows_the_neighbour(sizes):
    assert "neighbour" in failures(checks.private(assembly.assemble(sizes), sizes))[0]


def test_the_shadow_falls_where_trigonometry_puts_it():
    bare = Sizes(window_thickness=0)
    tube = turned([(35.5, 0), (44, 0), (44, bare.height), (35.5, bare.height)])
    last_corner = math.degrees(math.atan((35.5 + math.hypot(*PIXELS) / 2) / bare.display_depth))
    assert privacy.most_seen(tube, bare, last_corner - 0.2, 1e6) > 0
    assert privacy.most_seen(tube, bare, last_corner + 0.2, 1e6) == 0


def test_cups_collide_in_a_cramped_rack(cup):
    assert not checks.rack_holds_four(cup, Sizes(rack_gap=1)).passed


def test_the_diagram_refuses_a_circuit_that_it_would_misdraw():
    elsewhere = {**circuit.CUP, "R6": circuit.resistor(10_000, "MOTOR", "GND")}
    with pytest.raises(ValueError, match="joins MOTOR to GATE"):
        diagram.wiring_svg(elsewhere)
    with pytest.raises(ValueError, match=r"leaves out.*R7"):
        diagram.wiring_svg({**circuit.CUP, "R7": circuit.resistor(10_000, "SDA", "3V3")})
