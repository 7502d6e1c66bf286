"""A zip file, read in memory and never beyond the sizes that it declares."""

from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from united_xl.sheets import limits
from united_xl.sheets.formats.faults import PASSWORD, Fault, refuse_more

_CHUNK = 256 * 1024
_ENTRY = b"PK\x01\x02"
_PARTS_OF_A_WORKBOOK = 25
_ENCRYPTED = 0x1


class Archive:
    """`part in archive` ignores case and the direction of slashes, as Excel does."""

    def __init__(self, data: bytes) -> None:
        # Listing a million entries takes too long to count them afterwards. This rough count
        # also sees the parts of workbooks that lie in the archive uncompressed.
        refuse_more(data.count(_ENTRY) // _PARTS_OF_A_WORKBOOK, limits.ARCHIVE_FILES, "files in it")
        self._zip = ZipFile(BytesIO(data))
        self.members = [info for info in self._zip.infolist() if not _key(info).endswith("/")]
        self._by_name = {_key(info): info for info in self.members}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._by_name

    @property
    def unpacked_size(self) -> int:
        return sum(info.file_size for info in self.members)

    @property
    def is_numbers(self) -> bool:
        return "Index/Document.iwa" in self or "Index.zip" in self

    @property
    def is_document(self) -> bool:
        """Whether this is one document that happens to be a zip, as a workbook is."""
        marks = ("[Content_Types].xml", "xl/workbook.xml", "mimetype", "content.xml")
        return self.is_numbers or any(mark in self for mark in marks)

    def read(self, member: ZipInfo) -> bytes:
        whole = BytesIO()
        whole.writelines(self.chunks(member))
        return whole.getvalue()

    def chunks(self, part: str | ZipInfo) -> Iterator[bytes]:
        """A member bit by bit: asked for all at once, zipfile inflates past the declared size."""
        info = self._by_name[part.lower()] if isinstance(part, str) else part
        if info.flag_bits & _ENCRYPTED:
            raise Fault(PASSWORD)
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others know no bound
            raise Fault("The file is packed by an unusual method: unpack it first.")
        with self._zip.open(info) as member:
            while chunk := member.read(_CHUNK):
                yield chunk


def _key(info: ZipInfo) -> str:
    return info.filename.replace("\\", "/").lstrip("/").lower()
