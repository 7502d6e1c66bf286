"""How much of a file is read. Each limit is far above real use; docs/files.md lists them."""

MB = 1024 * 1024

FILE_BYTES = 20 * MB  # a workbook as it was saved
UNPACKED_BYTES = 200 * MB  # all its parts together
SHEETS = 500
ROWS = 200_000  # the last row of a sheet that may hold a value
COLUMNS = 702  # and the last column: ZZ
CELLS = 10_000_000  # in the sheets that are read, each row counted up to its last value
TAGS = 8_000_000  # XML tags in one part: a cell with a value takes four
ROW_BYTES = 4 * MB  # XML for one row or one text

ARCHIVE_BYTES = 100 * MB  # a .zip, and also all that comes out of one
MAIL_BYTES = 30 * MB
MAIL_LINES = 600_000
ARCHIVE_FILES = 2_000  # in one .zip or e-mail, with whatever is nested in it
NESTING = 4  # a .zip in an e-mail, forwarded, in a .zip
FILE_NAME = 500  # characters, with its folders, of a file in a .zip or an e-mail
FOLDER_DEPTH = 10
INBOX_FILES = 5_000
INBOX_BYTES = 200 * MB
