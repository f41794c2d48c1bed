"""Compare real catalog samples with expected values that a language model read from each file."""

import csv
import json
import re

import pytest

from paragone.errors import InputError

# File, record index, title prefix, first maker, birth year, years, accession, image URL suffix.
SAMPLES = """
met/MetObjects.csv | 0
  | Spindle-back armchair | | | 1640 1680 | 51.12.2 | /200#{primaryImageSmall}
met/api_object.json | 0
  | Quail and | Kiyohara Yukinobu | 1643 | 1667 1682 | 36.100.45 | 251139.jpg
moma/Artworks.csv | 0
  | Ferdinandsbrücke | Otto Wagner | 1841 | 1896 1896 | 885.1996 | b1ec6167
nga/objects_28col_ruskin.csv | 1
  | Tree Study | John Ruskin | 1819 | 1845 1855 | 1988.20.38 |
tate/artwork_data_15col_2013.csv | 1
  | Two Drawings | Robert Blake | 1762 | | A00002 | A00002_8.jpg
tate/artwork_data_20col_ruskin.csv | 1
  | The North-West | John Ruskin | 1819 | | N02972 | 72_8.jpg
tate/artworks_json | 0
  | Three Ladies | Sir Joshua Reynolds | 1723 | 1773 1773 | N00079 | 79_8.jpg
aic/artworks | 0
  | Self-Portrait | Walter Shirlaw | 1838 | 1878 1878 | 1887.234 | 843,/0/default.jpg
aic/someArtworks.csv | 0
  | The Watermill | Meindert Hobbema | | | 1894.1031 | 843,/0/default.jpg
cleveland/api_artworks.json | 0
  | View of | Thomas Cole | 1801 | 1838 1838 | 1335.1917 | 17_web.jpg
cleveland/data_sample.csv | 0
  | Profile | Louis Rolland Trinquesse | 1746 | 1700 1799 | 2018.41 | jpg
iiif/v2_real/artic-manifest.json | 0
  | A Sunday | Georges Seurat | 1859 | | 1926.224 | 843,/0/default.jpg
iiif/v2_real/nga-manifest.json | 25
  | Still Life of Oranges | | | 1889 1889 | | /0/default.jpg
iiif/v2_real/stanford-manifest.json | 0
  | Roman Imperial | | | | | 0001/full/full/0/native.jpg
iiif/v2_real/wikimedia-proxy.json | 0
  | A Burial at | Gustave Courbet | | 1849 1850 | | Project_2.jpg
iiif/v3_real/ldmax.json | 0
  | De familie | | | 1938 1938 | 00002 | 196.180/full/max/0/default.jpg
iiif/v3_real/ocean-liners.json | 0
  | Cunard | | | 1920 1920 | E.1829-2004 | /0/default.jpg
iiif/v3_cookbook/0033-choice.json | 0
  | John Dee | | | | | dee-natural/full/max/0/default.jpg
lido/botticelli_primavera.xml | 0
  | La Prim | Sandro Botticelli | 1445 | 1482 1482 | 8360 (Inv. 1890) | 591
lido/rijksmuseum_oai_RP-F-00-44.xml | 0
  | Scurrying | Alfred Stieglitz | 1864 | 1897 1897 | RP-F-00-44 | =s0
lido/Item_Sample.xml | 0
  | Oljemålning | Okänd | | 1500 1599 | NMK 125/1958 | 21/full/full/0/default.jpg
linked_art/museum_records/getty_irises.json | 0
  | Irises | Vincent van Gogh | 1853 | 1889 1889 | 90.PA.20 | /0/default.jpg
linked_art/museum_records/nga_70182.json | 0
  | Line and Curve | Georgia O'Keeffe | | 1927 1927 | 1987.58.6 |
linked_art/museum_records/okeeffe_6401.json | 0
  | Abiquiu | Georgia O'Keeffe | | 1959 1969 | 2006.6.1421 | /0/default.jpg
linked_art/museum_records/pma_duchamp_51617.json | 0
  | 50 cc | Marcel Duchamp | 1887 | 1919 1919 | 1950-134-78 | default.jpg
linked_art/museum_records/showcase2019_met_488694.json | 0
  | Cow's | Georgia O'Keeffe | 1887 | 1931 1931 | 52.203 | restricted
linked_art/museum_records/showcase2019_puam_42020.json | 0
  | Georgia | Don Worth | 1924 | 1958 1958 | 2003-166 | default.jpg
linked_art/museum_records/showcase2019_yuag_YUAG_OKeeffe.json | 0
  | Bob's | Georgia O'Keeffe | | 1936 1936 | 1965.52 | med.jpg
"""


@pytest.fixture
def catalogs(shared_data):
    return shared_data / "catalogs"


@pytest.mark.parametrize(
    "line", re.split(r"\n(?! )", SAMPLES.strip()), ids=lambda line: line.split()[0]
)
def test_sample_record_matches_expected_fields(read_catalog, catalogs, line):
    file, record_index, title, maker, born, years, accession, image = map(
        str.strip, line.split("|")
    )
    record = read_catalog(catalogs / file, all_types=True, limit=int(record_index) + 1).records[
        int(record_index)
    ]
    assert record.title.startswith(title)
    expected = [(maker, int(born) if born else None)] if maker else []
    assert [(maker.name, maker.born) for maker in record.makers] == expected
    assert [record.earliest, record.latest] == ([*map(int, years.split())] or [None, None])
    assert record.accession == (accession or None)
    assert record.image.endswith(image) if image else record.image is None
    assert record.key


def test_each_cookbook_manifest_produces_one_record_with_image(read_catalog, catalogs):
    directory = catalogs / "iiif" / "v3_cookbook"
    manifests = [p for p in directory.iterdir() if json.loads(p.read_bytes())["type"] == "Manifest"]
    source_data = read_catalog(directory)
    assert len(source_data.records) == len(manifests)
    assert all(record.image and record.title for record in source_data.records)


@pytest.mark.parametrize(
    ("file", "paintings", "others"),
    [
        ("met/MetObjects.csv", 239, 1282),
        ("moma/Artworks.csv", 0, 1588),
        ("cleveland/api_artworks.json", 68, 32),
        ("tate/artworks_json", 23, 17),
        ("aic/artworks", 2, 8),
    ],
)
def test_non_paintings_are_excluded_and_counted(read_catalog, catalogs, file, paintings, others):
    source_data = read_catalog(catalogs / file)
    assert (len(source_data.records), source_data.left_out.total()) == (paintings, others)


def test_tate_medium_pattern_agrees_with_classification(read_catalog, catalogs, tmp_path):
    works = [json.loads(path.read_bytes()) for path in (catalogs / "tate/artworks_json").iterdir()]
    with (tmp_path / "tate.csv").open("w", encoding="utf-8", newline="") as file:
        columns = ["id", "dateText", "creditLine", "thumbnailUrl", "medium"]
        csv.writer(file).writerows([columns, *([work[c] for c in columns] for work in works)])
    paintings = {str(work["id"]) for work in works if work["classification"] == "painting"}
    painted_in_ink = {"6751"}
    assert {
        r.key for r in read_catalog(tmp_path / "tate.csv").records
    } == paintings - painted_in_ink


def test_artist_has_same_ulan_uri_across_catalogs(read_catalog, catalogs):
    ulan = "http://vocab.getty.edu/ulan/500018666"
    for name in ("nga_70182", "okeeffe_6401", "showcase2019_moma_MoMA_ArtworkData"):
        record = read_catalog(catalogs / f"linked_art/museum_records/{name}.json").records[0]
        assert ulan in record.makers[0].uris


def test_malformed_sample_error_names_cause(read_catalog, catalogs):
    with pytest.raises(InputError, match=r"unbound prefix: line 2.*xmlns"):
        read_catalog(catalogs / "lido/RMA_OKeeffeData.xml")
