"""GraphML, for Cytoscape and Gephi."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from paragone.formats.export_data import ExportData
from paragone.formats.tables import TABLES, Cell

_GRAPHML_TYPES = {str: "string", int: "int", float: "double"}
_INVALID_XML_CHARACTERS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class GraphSpec(NamedTuple):
    node_table: str
    direction: str


GRAPHS = {
    "influences": GraphSpec("artists", "directed"),
    "resemblances": GraphSpec("artists", "undirected"),
    "links": GraphSpec("paintings", "directed"),
}
"""Keyed by the name of the edge table in `TABLES`."""


def serialize_graphml(export_data: ExportData, graph_name: str) -> Iterator[str]:
    nodes, edges = TABLES[GRAPHS[graph_name].node_table], TABLES[graph_name]
    # Gephi displays the `label` attribute. Fill it from the second column, a name or a title.
    node_columns = [("label", str), *list(nodes.columns.items())[1:]]
    edge_columns = list(edges.columns.items())[2:]

    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for kind, columns in (("node", node_columns), ("edge", edge_columns)):
        for name, type in columns:
            attribute = f'attr.name="{name}" attr.type="{_GRAPHML_TYPES[type]}"'
            key = f'id="{kind}_{name}" for="{kind}" {attribute}'
            yield f"<key {key}/>\n"
    yield f'<graph id="{graph_name}" edgedefault="{GRAPHS[graph_name].direction}">\n'
    for id, *cells in nodes.iter_rows(export_data):
        data = _serialize_data_elements("node", node_columns, [cells[0], *cells])
        yield f"<node id={quoteattr(str(id))}>{data}</node>\n"
    for index, (source_id, target_id, *cells) in enumerate(edges.iter_rows(export_data)):
        endpoint_attributes = (
            f"source={quoteattr(str(source_id))} target={quoteattr(str(target_id))}"
        )
        data_elements = _serialize_data_elements("edge", edge_columns, cells)
        yield f'<edge id="e{index}" {endpoint_attributes}>{data_elements}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _serialize_data_elements(
    kind: str, columns: Iterable[tuple[str, type]], cells: Iterable[Cell]
) -> str:
    data = (
        f'<data key="{kind}_{name}">{escape(str(cell))}</data>'
        for (name, _), cell in zip(columns, cells, strict=True)
        if cell is not None
    )
    return _INVALID_XML_CHARACTERS.sub("\ufffd", "".join(data))
