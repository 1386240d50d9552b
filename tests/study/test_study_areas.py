import pytest

from paxsim.cost.areas import published_area
from paxsim.run.request import make_spec

ALU, SHIFTER, SPU, BFMUL, PTLU, TABLES = 9635, 12754, 19130, 40020, 270641, 261627


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ({}, ALU + SHIFTER),
        ({"core": "o3-4x2", "settings": {"ptlu.sets": 4}}, 4 * (ALU + SHIFTER)),
        ({"isa": "pax"}, ALU + SPU + BFMUL + PTLU),
        ({"isa": "pax", "core": "o3-4x2"}, 4 * (ALU + SPU) + BFMUL + PTLU),
        ({"isa": "pax", "settings": {"ptlu.sets": 2}}, ALU + SPU + BFMUL + PTLU + TABLES),
        (
            {"isa": "pax", "core": "o3-2x1", "settings": {"ptlu.count": 2, "spu.count": 1}},
            2 * ALU + SPU + SHIFTER + BFMUL + 2 * PTLU,
        ),
        ({"isa": "pax128"}, 20520 + 49827 + 163642 + 542271),
        ({"isa": "zk"}, None),
        ({"isa": "ldexsc"}, None),
        ({"isa": "pax", "settings": {"bfmul.half": True}}, None),
    ],
)
def test_a_machine_is_charged_for_what_its_isa_uses(names, expected):
    spec = make_spec("aes128", **names)
    variant, isa = spec.variant, spec.variant.isa
    word_bits = isa.word_bits or spec.xlen
    assert published_area(spec.machine, variant.isa_name, isa.units, word_bits) == expected
