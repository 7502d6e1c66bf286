"""How much of a file is read. Each limit is far above real use; docs/files.md lists them."""

MB = 1024 * 1024

FILE_BYTES = 20 * MB  # a workbook, as it lies on disk
UNPACKED_BYTES = 200 * MB  # all the parts of a workbook together
ROWS = 100_000  # the last row of a sheet that may hold a value
COLUMNS = 256  # and the last column: IV
SHEETS = 200

PARCEL_BYTES = 100 * MB  # a .zip or .eml on disk, and all that comes out of it
PARCEL_FILES = 2_000  # in one .zip or .eml, with whatever is nested in it
INBOX_FILES = 5_000
NESTING = 4  # a .zip in an e-mail in an e-mail in a .zip
FOLDER_DEPTH = 10
FILE_NAME = 255  # characters, of a file in a .zip or .eml

LARGEST_NUMBER = 999_999_999
