"""Renders a document's tables as Markdown or LaTeX. All text is escaped."""

import re
from collections.abc import Iterator, Sequence

from cliquedb.present.document import Charts, Document, Facts, Heading, Note, Table
from cliquedb.text import printable

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    # After the end of a row, these would be read as its options.
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "≥": r"$\geq$",
    "±": r"$\pm$",
    "∞": r"$\infty$",
    "²": "$^2$",
    "▲": r"$\uparrow$",
    "▼": r"$\downarrow$",
    "→": r"$\to$",
}


def tables(document: Document, language: str) -> str:
    """Return its tables, with an empty line between them.

    Examples
    --------
    >>> print(tables([Table(["name", "k"], [["a|b", "3"]], left=[0])], "markdown"))
    | name | k |
    |:---|---:|
    | a\\|b | 3 |
    """
    write = _latex if language == "latex" else _markdown
    return "\n\n".join(write(*_without_bars(table)) for table in _tables(document) if table.columns)


def prose(document: Document) -> list[str]:
    """Return the lines that stand around its tables."""
    blocks = (block.text if isinstance(block, Heading | Note) else block for block in document)
    return [block for block in blocks if block and isinstance(block, str)]


def _tables(document: Document) -> Iterator[Table]:
    for block in document:
        if isinstance(block, Table):
            yield block if block.columns else _titled(block, "")
        elif isinstance(block, Facts):
            rows = [
                [label, "; ".join(line.rstrip(",") for line in lines)]
                for label, lines in block.groups.items()
            ]
            yield Table(["", ""], rows, left=[0, 1])
        elif isinstance(block, Charts):
            yield from (_titled(table, title) for title, table in block.tables.items())


def _titled(table: Table, title: str) -> Table:
    width = len(table.rows[0]) if table.rows else 0
    return Table(table.columns or [title, *[""] * width][:width], table.rows, table.left)


def _without_bars(table: Table) -> tuple[list[list[str]], list[bool]]:
    """Return the header and rows as text, and whether each column is aligned left."""
    rows = [table.columns, *table.rows]
    kept = [at for at in range(len(table.columns)) if all(isinstance(r[at], str) for r in rows)]
    cells = [[printable(str(row[at])).strip() for at in kept] for row in rows]
    return cells, [at in table.left for at in kept]


def _markdown(rows: Sequence[Sequence[str]], left: Sequence[bool]) -> str:
    def escaped(cell: str) -> str:
        return re.sub(r"[\\|*_`<>\[\]&~$!#]", r"\\\g<0>", cell)

    header, *body = (f"| {' | '.join(map(escaped, row))} |" for row in rows)
    rule = f"|{'|'.join(':---' if is_left else '---:' for is_left in left)}|"
    return "\n".join([header, rule, *body])


def _latex(rows: Sequence[Sequence[str]], left: Sequence[bool]) -> str:
    def escaped(cell: str) -> str:
        # Two hyphens or quotes in a row would be joined into another character.
        return re.sub(r"([-',])(?=\1)", r"\1{}", cell.translate(str.maketrans(_LATEX)))

    header, *body = (f"{' & '.join(map(escaped, row))} \\\\" for row in rows)
    start = f"\\begin{{tabular}}{{{''.join('l' if is_left else 'r' for is_left in left)}}}"
    return "\n".join([start, r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}"])
