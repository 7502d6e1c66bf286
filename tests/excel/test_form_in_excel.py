"""The macro edition of the order form, on the stand-in for Excel."""

import pytest

from tests.support.builders import briefing
from tests.support.programs.excel import NO, open_form
from united_xl.workbooks.form import write_form

# The model does not work out the form's checks when it opens the file, as Excel does.
FAIL_A_CHECK = """
Public Sub FailACheck()
    With ThisWorkbook.Names("fault_text").RefersToRange
        .Worksheet.Unprotect
        .Cells(1, 1).Value = "Match 1 is a player short."
    End With
End Sub
"""


@pytest.mark.parametrize(("autosave", "questions", "saved"), [(False, 1, False), (True, 0, True)])
def test_an_illegal_form_asks_before_it_is_saved_but_not_under_autosave(
    tmp_path, autosave, questions, saved
):
    path = tmp_path / "form.xlsm"
    path.write_bytes(write_form(briefing(), macros=True))
    excel = open_form(path, autosave=autosave)
    excel.add_module(FAIL_A_CHECK, name="Faulty")
    excel.run("FailACheck")
    excel.answer_dialogs(NO)
    assert excel.run("MaySave") is saved
    assert len(excel.dialogs) == questions
