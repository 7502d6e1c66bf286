"""The order form. One layout serves its writer, its reader and its live checks."""

from united_xl.workbooks.form.read.identity import FormId, identify
from united_xl.workbooks.form.read.orders import read_orders
from united_xl.workbooks.form.write.workbook import blank_form, write_form

__all__ = ["FormId", "blank_form", "identify", "read_orders", "write_form"]
