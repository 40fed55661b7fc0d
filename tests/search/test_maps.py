"""Map and scenario files."""

import random

import pytest
from support import public_data

from gameai.search import Grid, astar, read_map, read_scenarios

MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"
SCENARIOS = (
    "version 1\n0\tmy maps/level 2.map\t4\t2\t0\t0\t2\t0\t2\n3\ta.map\t4\t2\t1\t0\t3\t1\t2.5\n"
)
AS_SAVED = {
    "clean": lambda text: text.encode(),
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.strip().encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n") + " \n").encode(),
    "padded": lambda text: ("  " + text.replace("\n", " \t\n  ")).encode(),
    "spaces": lambda text: text.replace("\t", "  ").replace("version 1", "version 1.0").encode(),
    "tabs": lambda text: text.replace("width ", "Width\t").replace("n 1", "n\t1").encode(),
    "swapped": lambda text: text.replace("height 2\nwidth 4", "width 4\nheight 2").encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "level").write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path / "level"

    return save


@pytest.mark.parametrize("form", AS_SAVED)
def test_files_read_the_same_however_they_were_saved(saved, form):
    assert read_map(saved(AS_SAVED[form](MAP))) == Grid(["...#", "##W."])
    assert read_scenarios(saved(AS_SAVED[form](SCENARIOS))) == [
        (0, "my maps/level 2.map", 4, 2, (0, 0), (2, 0), 2),
        (3, "a.map", 4, 2, (1, 0), (3, 1), 2.5),
    ]


def test_a_map_may_have_costs_and_four_moves(saved):
    assert read_map(saved(MAP.replace("GS@", "29#")), moves=4) == Grid([".29#", "##W."], moves=4)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (MAP, "", "level: the file is empty"),
        (MAP, SCENARIOS, "line 1: 'version 1' is not a header line"),
        ("octile", "hex", "line 1: 'type hex' is not a header line"),
        ("height 2\n", "", "line 3: the header gives no height"),
        ("height 2", "height two", "line 2: the height must be from 1 to 4,096 cells, not 'two'"),
        ("height 2", "height 0", "line 2: the height must be"),
        ("width 4", "width 1000000000", "line 3: the width must be from 1 to 4,096"),
        ("width 4", "height 4", "line 3: the height is given twice"),
        ("map\n", "", "line 4: '.GS@' is not a header line"),
        ("map\n.GS@\nOTW.\n", "", "line 3: the file ends before the line 'map'"),
        ("OTW.", "OTW", "line 6: this row has 3 cells, but the width is 4"),
        ("OTW.", " OTé.", "line 6: column 4 holds 'é', which is not terrain"),
        ("OTW.\n", "", "line 5: the map has 1 row, but the height is 2"),
        ("OTW.\n", "OTW.\n....\n....", "line 7: the map has 4 rows, but the height is 2"),
    ],
)
def test_a_malformed_map_is_reported_by_line(saved, old, new, words):
    with pytest.raises(ValueError, match=words):
        read_map(saved(MAP.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version 1\n", "", "line 1: scenarios begin with the line 'version 1'"),
        ("version 1", "version 2", "line 1: .* not 'version 2'"),
        ("\t2.5", "", "line 3: it has 8 fields, and needs 9"),
        ("\t2.5", "\t2\t2.5", "line 3: it has 10 fields, and needs 9"),
        ("3\ta.map", "3\ta.map\nx", "line 3: it has 2 fields"),
        ("2.5", "2,5", "line 3: the length must be a number such as 12.5, not '2,5'"),
        ("2.5", "nan", "line 3: the length must be"),
        ("\t3\t1", "\t-3\t1", "line 3: the goal x must be a whole number"),
        ("\t3\t1", "\t3\t2", r"line 3: the goal, \(3, 2\), is outside a map of 4 × 2"),
    ],
)
def test_a_malformed_scenario_is_reported_by_line(saved, old, new, words):
    with pytest.raises(ValueError, match=words):
        read_scenarios(saved(SCENARIOS.replace(old, new)))


@pytest.mark.parametrize("read", [read_map, read_scenarios])
def test_a_file_past_the_limits_is_refused(saved, read, monkeypatch):
    with pytest.raises(ValueError, match="limit of 200,000 lines"):
        read(saved(".\n" * 200_001))
    monkeypatch.setattr("gameai.search.reading.MAX_BYTES", 10**6)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read(saved("." * (10**6 + 1)))


@pytest.mark.parametrize(
    ("name", "plain"), [("arena", 40), ("den312d", 40), ("AR0011SR", 2), ("32room_000", 2)]
)
def test_published_scenarios_give_their_published_lengths(name, plain):
    grid = read_map(public_data(f"maps/{name}.map"))
    scenarios = random.Random(0).sample(read_scenarios(public_data(f"maps/{name}.map.scen")), 150)
    for number, scenario in enumerate(scenarios):
        assert (scenario.width, scenario.height) == (grid.width, grid.height)
        if grid.is_open(scenario.start) and grid.is_open(scenario.goal):
            route = grid.find_path(scenario.start, scenario.goal)
            assert route.cost == pytest.approx(scenario.length, abs=0.006)
            if number < plain:
                assert astar(grid, scenario.start, scenario.goal).cost == pytest.approx(route.cost)
