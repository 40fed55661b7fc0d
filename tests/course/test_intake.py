import os
import unicodedata

import pytest
from mock_class import BLANK, CORRECT, HALF, OTHER_SHEET, lay_out, notebook, zipped

from gameai.course.catalogue import Course, CourseError
from gameai.course.intake import Student, files, open_submissions

UNTOUCHED = notebook("from math import fsum", *BLANK)


@pytest.fixture
def take_in(shared_course, tmp_path):
    def take_in(download, sheet=""):
        """The submissions by name, from a folder, the bytes of a zip, or the files for one."""
        if not isinstance(download, os.PathLike):
            data = download if isinstance(download, bytes) else zipped(download)
            (download := tmp_path / "class.zip").write_bytes(data)
        with open_submissions(Course(shared_course), [download], sheet) as submissions:
            assert all(each.cells() for each in submissions if not each.status)
            return {each.student.name: each for each in submissions}

    return take_in


def test_canvas_names_give_the_student_and_the_latest_upload(take_in):
    found = take_in(
        {
            "leeann_101_9001_sheet_01_2.ipynb": HALF,
            "leeann_LATE_101_10002_sheet_01_2-1.ipynb": CORRECT,
            "o_neilbo_102_9003_work.zip": zipped({"hw_1_2_final.ipynb": CORRECT}),
            "leeann_103_9004_work.ipynb": CORRECT,
        }
    )
    assert list(found) == ["leeann (101)", "leeann (103)", "o_neilbo"]
    ann = found["leeann (101)"]
    assert ann.late and ann.student.id == "101" and ann.file.endswith("-1.ipynb")
    assert "-1.ipynb counted, and not leeann_101_9001" in ann.notes[0]
    assert found["o_neilbo"].student == Student("o_neilbo", "102", "Canvas")


@pytest.mark.parametrize("joint", ["file/", "file_/", "file_"])
@pytest.mark.parametrize("wrapper", ["", "Course-Sheet 1/"])
def test_each_of_moodles_forms(take_in, joint, wrapper):
    found = take_in({f"{wrapper}Zoë O_Neil_77_assignsubmission_{joint}a_1_2_b.ipynb": CORRECT})
    assert [each.student for each in found.values()] == [Student("Zoë O_Neil", "77", "Moodle")]


@pytest.mark.parametrize("wrapper", ["", "class/", "term/class/", "class\\"])
def test_a_student_is_a_file_a_folder_or_a_zip(take_in, wrapper):
    theirs = {
        "Ann/week/hw_3_2024_final.ipynb": CORRECT,
        "Ann/.ipynb_checkpoints/hw-checkpoint.ipynb": HALF,
        "Ann/notes.pdf": b"%PDF",
        "Bo/hw_3_2024_final.ipynb": CORRECT,
        "Cy.zip": zipped({"inner.zip": zipped({"a.ipynb": CORRECT})}),
        "Di.IPYNB": CORRECT,
        ".DS_Store": b"",
    }
    found = take_in({wrapper + n: data for n, data in theirs.items()} | {"__MACOSX/._Di": b"x"})
    assert {name: (s.sheet, s.notes) for name, s in found.items()} == dict.fromkeys(
        ["Ann", "Bo", "Cy", "Di"], ("01_sums", ())
    )


def test_nobody_with_an_empty_folder_is_overlooked(take_in, tmp_path):
    theirs = {"Ann/a.ipynb": CORRECT, "Bo/.ipynb_checkpoints/a.ipynb": HALF, "Cy.zip": zipped({})}
    for download in (theirs, lay_out(tmp_path / "class", theirs)):
        reasons = [each.reason for each in take_in(download).values()]
        assert reasons == ["", "Bo holds no notebook.", "Cy.zip holds no notebook."]


def test_a_name_from_a_mac_keeps_its_accents(take_in):
    raw = unicodedata.normalize("NFD", "Zoë").encode()
    data = zipped({"XXXXX.ipynb": CORRECT, "李雷.ipynb": CORRECT}).replace(b"XXXXX", raw)
    assert list(take_in(data)) == ["Zoë", "李雷"]


def test_the_newest_worked_notebook_counts(take_in, tmp_path):
    theirs = {"z.ipynb": HALF, "a.ipynb": CORRECT, "blank.ipynb": UNTOUCHED, "cut.ipynb": b"{"}
    for age, name in enumerate(theirs):
        os.utime(lay_out(tmp_path / "class/Ann", {name: theirs[name]}) / name, (age, age))
    ann = take_in(lay_out(tmp_path / "class", {"Bo.ipynb": CORRECT}))["Ann"]
    assert ann.file == "Ann/a.ipynb" and "Ann/cut.ipynb" in ann.notes[1]


def test_an_untouched_sheet_does_not_stand_in_for_damaged_work(take_in):
    theirs = {"Ann/blank.ipynb": UNTOUCHED, "Ann/mine.ipynb": HALF[:50], "Bo.ipynb": UNTOUCHED}
    for sheet in ("", "01_sums"):
        assert [each.status for each in take_in(theirs, sheet).values()] == ["unreadable", ""]


def test_asking_for_a_sheet_gives_one_submission_each(take_in):
    theirs = {"Ann/1.ipynb": CORRECT, "Ann/2.ipynb": OTHER_SHEET, "Bo/1.ipynb": CORRECT}
    found = take_in(theirs, "02_words")
    assert (found["Ann"].file, found["Bo"].status) == ("Ann/2.ipynb", "wrong_sheet")


@pytest.mark.parametrize("name", ["../a.ipynb", "a/../../b", "/a.ipynb", "C:\\a", "..\\a"])
def test_a_path_that_climbs_out_is_refused(take_in, name):
    with pytest.raises(CourseError, match="climbs out"):
        take_in({name: CORRECT})
    found = take_in({"Ann.zip": zipped({name: CORRECT}), "Bo.ipynb": CORRECT})
    assert "climbs out" in found["Ann"].reason and not found["Bo"].status


def test_an_oversized_zip_is_refused_and_spoils_only_itself(take_in, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 10**7)
    monkeypatch.setattr(files, "MAX_INNER_BYTES", 10**6)
    with pytest.raises(CourseError, match="unpacks to 11 MB"):
        take_in({"a": bytes(11 * 10**6)})
    deep = CORRECT
    for _ in range(6):
        deep = zipped({"deep.zip": deep})
    found = take_in({"Ann.zip": zipped({"a": bytes(2 * 10**6)}), "Bo.zip": deep, "Cy": CORRECT})
    assert "unpacks to 2 MB" in found["Ann"].reason and "too many" in found["Bo"].reason
    assert not found["Cy"].status


def test_a_damaged_download_is_named(take_in):
    with pytest.raises(CourseError, match=r"class\.zip is cut short"):
        take_in(zipped({"a.ipynb": CORRECT})[:-30])
    with pytest.raises(CourseError, match="no submissions"):
        take_in({})


@pytest.mark.skipif(os.name != "posix", reason="links need special rights on Windows")
def test_a_link_to_the_solution_is_not_followed(take_in, shared_course, tmp_path):
    folder = lay_out(tmp_path / "class", {"Bo.ipynb": CORRECT})
    (folder / "Ann.ipynb").symlink_to(shared_course / "solutions/01_sums.ipynb")
    assert "is a link" in take_in(folder)["Ann"].reason
