"""Demo collection of public-domain works by well-known painters, from three museum APIs."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from threading import Event

from paragone.errors import ParagoneError, UnavailableError
from paragone.model.records import Maker, Record
from paragone.parsing.names import fold_text
from paragone.progress import Progress, ignore_progress
from paragone_ingest.downloads import Downloader
from paragone_ingest.sources.base import ReadOptions, SourceData
from paragone_ingest.sources.catalogs.apis import SearchRequest, search_museum
from paragone_ingest.sources.catalogs.record_collector import RecordCollector, RecordLimitReached

PAINTERS = [
    Maker(name=name, born=born, died=died)
    for name, born, died in [
        ("Peter Paul Rubens", 1577, 1640),
        ("Anthony van Dyck", 1599, 1641),
        ("Rembrandt", 1606, 1669),
        ("Giovanni Battista Tiepolo", 1696, 1770),
        ("Thomas Gainsborough", 1727, 1788),
        ("Francisco de Goya", 1746, 1828),
        ("Camille Corot", 1796, 1875),
        ("Eugène Delacroix", 1798, 1863),
        ("Jean-François Millet", 1814, 1875),
        ("Gustave Courbet", 1819, 1877),
        ("George Inness", 1825, 1894),
        ("Camille Pissarro", 1830, 1903),
        ("Édouard Manet", 1832, 1883),
        ("Edgar Degas", 1834, 1917),
        ("James McNeill Whistler", 1834, 1903),
        ("Winslow Homer", 1836, 1910),
        ("Paul Cézanne", 1839, 1906),
        ("Alfred Sisley", 1839, 1899),
        ("Claude Monet", 1840, 1926),
        ("Pierre-Auguste Renoir", 1841, 1919),
        ("Berthe Morisot", 1841, 1895),
        ("Mary Cassatt", 1844, 1926),
        ("Paul Gauguin", 1848, 1903),
        ("Vincent van Gogh", 1853, 1890),
        ("John Singer Sargent", 1856, 1925),
    ]
]
# Works requested per painter from each museum. Chicago and the Met allow one request per second,
# so the museums are queried concurrently. Any one of them is sufficient for the demo.
WORKS_PER_PAINTER = {"cleveland": 10, "chicago": 10, "met": 7}
ESTIMATED_PAINTING_COUNT = 400


def read_museum_paintings(downloader: Downloader, progress: Progress) -> SourceData:
    """Return the records whose images were downloaded to the cache of `downloader`."""
    records_by_museum: dict[str, list[Record]] = {museum: [] for museum in WORKS_PER_PAINTER}
    stop_event = Event()

    def fetch_museum(museum: str) -> str | None:
        try:
            for record in fetch_museum_records(museum, downloader):
                if stop_event.is_set():
                    break
                records_by_museum[museum].append(record)
                count = sum(map(len, records_by_museum.values()))
                progress("Fetching paintings", count, max(count, ESTIMATED_PAINTING_COUNT))
        except ParagoneError as error:
            return f"{museum.capitalize()}: {error}"
        return None

    with ThreadPoolExecutor(len(WORKS_PER_PAINTER)) as executor:
        try:
            error_messages = list(filter(None, executor.map(fetch_museum, WORKS_PER_PAINTER)))
        finally:
            stop_event.set()
    records = [record for museum in WORKS_PER_PAINTER for record in records_by_museum[museum]]
    if not records:
        advice = "Check the connection, or run `paragone demo`, which generates its own images."
        raise UnavailableError(
            "\n".join(["No museum API returned a painting.", *error_messages, advice])
        )
    return SourceData(
        source="demo:real", records=records, notes=error_messages, complete=not error_messages
    )


def fetch_museum_records(museum: str, downloader: Downloader) -> Iterator[Record]:
    for painter in PAINTERS:
        collector = RecordCollector(
            SourceData(source=museum),
            ReadOptions(limit=WORKS_PER_PAINTER[museum]),
            downloader,
            ignore_progress,
        )
        with suppress(RecordLimitReached):
            search_museum(museum, SearchRequest(get_surname(painter), by_artist=True), collector)
        # Museums spell names differently, so replace the maker with the entry in PAINTERS.
        painter_records = [
            replace(record, makers=(replace(painter, uris=record.makers[0].uris),))
            for record in collector.source_data.records
            if record.image and is_painted_by(painter, record)
        ]
        image_results = downloader.fetch_images(painter_records, ignore_progress)
        if len(painter_records) > 2 and all(
            isinstance(image_result, ParagoneError) for image_result in image_results
        ):
            raise UnavailableError(str(image_results[0]))
        yield from (
            r
            for r, image_result in zip(painter_records, image_results, strict=True)
            if isinstance(image_result, str)
        )


def get_surname(painter: Maker) -> str:
    return fold_text(painter.name).split()[-1]


def is_painted_by(painter: Maker, record: Record) -> bool:
    """Return whether `record` is the own work of `painter`, not of a namesake or a workshop."""
    return any(
        maker.attribution.is_own_work
        and get_surname(painter) in fold_text(maker.name).split()
        and maker.died == painter.died
        for maker in record.makers[:1]
    )
