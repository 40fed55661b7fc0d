"""The site's text and command. The whole course's site is tested in browser/test_site.py."""

import nbformat
import pytest
from leaks import files_under
from support import gameai, write_notebook

from gameai.course.site.prose import Prose

ADDRESSES = {"lectures/02_b c.ipynb": "lectures/02_b c.html", "docs/a.md": "docs/a.html"}
PLAYER = """
from gameai.show import Board, Player, Scene
from ipywidgets import Dropdown
def draw(pick):
    scene = Scene("<b>title</b>", Board((0, 0, 1, 1)))
    scene.step("</div><script>")
    return scene
print("<i>printed</i>")
Player(draw, pick=Dropdown(options=["<u>first</u>"]))"""


@pytest.fixture
def prose():
    return Prose("lectures/01_a.ipynb", ADDRESSES)


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("02_b%20c.ipynb#6.-Hold-it-(5-marks)", "02_b%20c.html#6-hold-it-5-marks"),
        ("../docs/a.md#the-experiment", "../docs/a.html#the-experiment"),
        ("#Recap", "#recap"),
        ("https://example.org/a.md#B", "https://example.org/a.md#B"),
    ],
)
def test_links_lead_to_the_sites_own_pages(prose, link, address):
    assert prose.render(f"[go]({link})") == f'<p><a href="{address}">go</a></p>\n'


def test_what_the_site_lacks_is_neither_linked_nor_fetched(prose):
    page = prose.render("[a](../solutions/01_a.ipynb) ![b](https://example.org/b.png)")
    assert "href" not in page and "src" not in page and len(prose.warnings) == 2


def test_a_pasted_picture_is_kept(prose):
    page = prose.render("![b](attachment:b.png)", {"b.png": {"image/png": "AAAA"}})
    assert 'src="data:image/png;base64,AAAA"' in page


def test_headings_get_anchors_of_their_own(prose):
    prose.render("## 6. Hold `it` (5 marks)\n\n## Recap")
    prose.render("## Recap")
    assert [h.anchor for h in prose.headings] == ["6-hold-it-5-marks", "recap", "recap-1"]


def test_formulas_become_mathml_and_their_text_stays_text(prose):
    page = prose.render(r"$a < \frac{1}{\text{<b>}}$ and `$x$`")
    assert "<mo>&lt;</mo><mfrac>" in page and "&lt;b&gt;" in page and "<code>$x$</code>" in page


@pytest.mark.parametrize("latex", [r"\nonsense{x}", r"x^1^2", r"\left( x"])
def test_a_bad_formula_is_shown_as_typed_with_a_warning(prose, latex):
    assert f"<code>{latex}</code>" in prose.render(f"${latex}$")
    assert latex in prose.warnings[0]


def test_outputs_stay_text_and_a_second_run_keeps_what_was_changed(course, tmp_path):
    write_notebook(course / "lectures/01_sums.ipynb", "# Sums & `<more>`", PLAYER)
    before, site = files_under(course), tmp_path / "site"
    assert gameai("site", site).exit_code == 0
    page = (site / "lectures/01_sums.html").read_text("utf-8")
    assert not any(tag in page for tag in ("<i>", "<u>", "<more>", "<script>", "<b>title"))
    assert (
        "change the settings (pick: &lt;u&gt;first&lt;/u&gt;). That needs a Python kernel" in page
    )
    assert {n: d for n, d in files_under(course).items() if "pycache" not in n} == before

    (site / "site.css").write_text("mine")
    write_notebook(course / "lectures/01_sums.ipynb", "# Totals")
    assert gameai("site", site).exit_code == 0
    assert "Totals" in (site / "index.html").read_text("utf-8")
    assert (site / "site.css").read_text() == "mine"


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("1 / 0", "lectures/01_sums.ipynb did not run"),
        ("from gameai.show import Player\nPlayer(lambda: 1 / 0)", "A player in lectures/01_sums"),
    ],
)
def test_a_lecture_that_fails_stops_it(course, tmp_path, code, told):
    write_notebook(course / "lectures/01_sums.ipynb", "# Sums", code)
    result = gameai("site", tmp_path / "site")
    assert result.exit_code == 1 and told in result.output and "ZeroDivision" in result.output
    assert files_under(tmp_path / "site") == {}


def test_answers_are_not_published_and_nor_is_the_course_written_over(course, tmp_path):
    write_notebook(course / "lectures/01_sums.ipynb", "# Sums")
    assert "its own folder" in gameai("site", course).output
    nbformat.write(nbformat.read(course / "solutions/01_sums.ipynb", 4), "exercises/01_sums.ipynb")
    assert "may hold answers" in gameai("site", tmp_path / "site").output
