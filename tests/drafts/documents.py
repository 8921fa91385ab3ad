"""Small Word and PDF files, written from scratch."""

import io
import json
import zipfile
from xml.sax.saxutils import escape

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

LDA = {
    "title": "Latent Dirichlet Allocation",
    "author": [{"family": "Blei", "given": "David M."}],
    "issued": {"date-parts": [[2003]]},
}
GIBBS = {
    "title": "Finding Scientific Topics",
    "author": [{"family": "Griffiths", "given": "Thomas L."}],
    "issued": {"date-parts": [[2004]]},
    "abstract": "A collapsed Gibbs sampler finds the topics of scientific abstracts.",
}


def run(text, formatting=""):
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*runs, style=""):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}{''.join(part if part.startswith('<') else run(part) for part in runs)}</w:p>"


def field(code, shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    halves = code[: len(code) // 2], code[len(code) // 2 :]  # Word cuts long codes anywhere
    codes = "".join(
        f'<w:r><w:instrText xml:space="preserve">{escape(half)}</w:instrText></w:r>' for half in halves
    )
    return begin + codes + separate + run(shown) + end


def citation_json(*items):
    return json.dumps({"citationItems": [{"itemData": item} for item in items]})


def zotero(shown, *items):
    return field(f" ADDIN ZOTERO_ITEM CSL_CITATION {citation_json(*items)} ", shown)


def docx(*paragraphs, prologue="", files=None, **parts):
    """`parts` holds the content of footnotes.xml, styles.xml or comments.xml."""

    def relationships(targets):
        entries = (
            f'<Relationship Id="{kind}" Type="{_OFFICE}/{kind}" Target="{to}"/>'
            for kind, to in targets.items()
        )
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(entries)}</Relationships>'

    members = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types"/>',
        "_rels/.rels": relationships({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": relationships({kind: f"{kind}.xml" for kind in parts}),
        "word/document.xml": f"{prologue}<w:document {NAMESPACE}>"
        f"<w:body>{''.join(paragraphs)}</w:body></w:document>",
        **{f"word/{kind}.xml": f"<w:{kind} {NAMESPACE}>{xml}</w:{kind}>" for kind, xml in parts.items()},
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (members | (files or {})).items():
            archive.writestr(name, content)
    return buffer.getvalue()


def column(*lines, left=72, top=720, size=10):
    """Lines of a page. Leading spaces indent, "# " makes a bold heading, and ^{...} is raised."""
    commands = []
    for number, line in enumerate(lines):
        font = "/Bold" if line.startswith("# ") else "/Roman"
        text = line.removeprefix("# ").lstrip().replace("(", r"\(").replace(")", r"\)")
        text = text.replace("^{", f") Tj {font} {0.7 * size} Tf 4 Ts (").replace(
            "}", f") Tj {font} {size} Tf 0 Ts ("
        )
        x = left + 5 * (len(line) - len(line.lstrip()))
        commands.append(f"BT {font} {size} Tf {x} {top - 1.2 * size * number} Td ({text}) Tj ET\n")
    return "".join(commands)


def pdf(*pages, turn=0):
    fonts = "".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{base} /Encoding /WinAnsiEncoding >>"
        for name, base in (("Roman", "Times-Roman"), ("Bold", "Times-Bold"))
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for content in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R "
            f"/Rotate {turn} /Resources << /Font << {fonts} >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode("cp1252")
