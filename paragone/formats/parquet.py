"""Write Parquet files. The paintings table has one vector column per lens."""

from itertools import batched
from typing import BinaryIO

from paragone.formats.export_data import ExportData
from paragone.formats.tables import resolve_table

ROW_GROUP_SIZE = 10_000


def write_parquet(export_data: ExportData, table_name: str, file: BinaryIO) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    table, edition = resolve_table(table_name, export_data), export_data.edition
    types = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    fields = [(name, types[type]) for name, type in table.columns.items()]
    empty_vectors = export_data.get_vectors([]) if table_name == "paintings" else {}
    fields += [
        (f"vector_{lens}", pa.list_(pa.float32(), array.shape[1]))
        for lens, array in empty_vectors.items()
    ]
    # Record the model fingerprint: vectors from different models are not comparable.
    metadata = {"edition": str(edition.number), "preset": edition.preset, "model": edition.model}
    schema = pa.schema(fields, {f"paragone.{name}": value for name, value in metadata.items()})

    with ParquetWriter(file, schema, use_dictionary=list(table.columns)) as writer:
        for group in batched(table.iter_rows(export_data), ROW_GROUP_SIZE, strict=False):
            columns = list(zip(*group, strict=True))
            for vectors in export_data.get_vectors(columns[0]).values() if empty_vectors else ():
                columns.append(pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1]))
            writer.write_batch(pa.record_batch(columns, schema=schema))
