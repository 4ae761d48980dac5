"""The smallest workbooks that a reader accepts. Sheets are lists of rows, by name."""

from datetime import date
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import xlwt

ERROR = object()  # a cell whose formula failed
UNSAVED = object()  # a formula with no saved value
EMPTY = object()  # a formula whose value is empty text


def zipped(parts):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(sheets, hidden=(), more_rows="", after_rows=""):
    def cell(at, value):
        if value is ERROR:
            return f'<c r="{at}" t="e"><v>#REF!</v></c>'
        if value in (UNSAVED, EMPTY):
            kind = ' t="str"' * (value is EMPTY)
            return f'<c r="{at}"{kind}><f>A1</f><v></v></c>'
        if isinstance(value, date):
            return f'<c r="{at}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' * bool(value)
        return f'<c r="{at}"><v>{value}</v></c>'

    parts, listed, links = {}, "", ""
    for number, (name, rows) in enumerate(sheets.items()):
        body = "".join(
            "<row>" + "".join(cell(f"{chr(at)}{line}", one) for at, one in enumerate(row, 65)) + "</row>"
            for line, row in enumerate(rows, 1)
        )
        parts[f"xl/worksheets/{number}.xml"] = (
            f"<worksheet><sheetData>{body}{more_rows}</sheetData>{after_rows}</worksheet>"
        )
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{escape(name)}" state="{state}" r:id="r{number}"/>'
        links += (
            f'<Relationship Id="r{number}" Type="{_RELATION}/worksheet" Target="worksheets/{number}.xml"/>'
        )
    book = f'<Relationship Id="r" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        parts
        | {
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{_RELATION}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": '<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>',
        }
    )


_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def ods(sheets, more_rows=""):
    def cell(value):
        if value is ERROR:
            kind = '"string" office:string-value="" calcext:value-type="error"'
        elif isinstance(value, date):
            kind = f'"date" office:date-value="{value.isoformat()}"'
        elif isinstance(value, str):
            kind = f'"string" office:string-value="{escape(value)}"'
        else:
            kind = f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}/>"

    tables = "".join(
        f'<table:table table:name="{escape(name)}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + f"{more_rows}</table:table>"
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )


def xls(sheets):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="yyyy-mm-dd")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for line, row in enumerate(rows):
            for at, value in enumerate(row):
                if value is ERROR:
                    sheet.row(line).set_cell_error(at, "#REF!")
                else:
                    sheet.write(line, at, value, *[as_date] * isinstance(value, date))
    book.save(data := BytesIO())
    return data.getvalue()
