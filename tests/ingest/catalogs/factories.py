"""Factories for minimal catalog documents."""

AAT = "http://vocab.getty.edu/aat/"


def make_canvas(image, **overrides):
    body = image if isinstance(image, dict) else {"id": image, "type": "Image"}
    return {"type": "Canvas", "items": [{"items": [{"body": body}]}], **overrides}


def make_metadata(**entries):
    return [{"label": {"en": [k]}, "value": {"none": [v]}} for k, v in entries.items()]


def make_manifest(name, image=None, **overrides):
    return {
        "id": f"https://museum.test/{name}",
        "type": "Manifest",
        "label": {"en": [name]},
        "items": [make_canvas(image or f"https://museum.test/{name}.jpg")],
    } | overrides


def make_collection(*members, **overrides):
    items = [{"id": member, "type": "Manifest"} for member in members]
    return {"type": "Collection", "items": items} | overrides


def make_lido_record(
    number, work_type="painting", actors="", image_url="https://museum.test/1.jpg"
):
    return f"""<lido xmlns="http://www.lido-schema.org" xmlns:l="http://www.lido-schema.org">
      <lidoRecID>rec-{number}</lidoRecID>
      <descriptiveMetadata>
        <objectWorkType><term>{work_type}</term></objectWorkType>
        <titleSet><appellationValue l:pref="alternate">Other title</appellationValue></titleSet>
        <titleSet><appellationValue xml:lang="nl">Werk {number}</appellationValue>
          <appellationValue xml:lang="en">Work {number}</appellationValue></titleSet>
        <eventSet><event><eventType><term>Acquisition</term></eventType>
          <eventDate><displayDate>1950</displayDate></eventDate></event></eventSet>
        <eventSet><event><eventType><term>Production</term></eventType>{actors}
          <eventDate><displayDate>c. 1640–42</displayDate></eventDate></event></eventSet>
      </descriptiveMetadata>
      <recordSource><legalBodyID>NL-Test</legalBodyID></recordSource>
      <resourceSet>
        <resourceRepresentation l:type="image_thumb"><linkResource>https://museum.test/thumb.jpg
          </linkResource></resourceRepresentation>
        <resourceRepresentation l:type="image_master"><linkResource>{image_url}</linkResource>
        </resourceRepresentation>
      </resourceSet></lido>"""


def make_chicago_work(number, artist="Claude Monet", life="French, 1840–1926", **overrides):
    return {
        "id": number,
        "title": f"Haystack {number}",
        "main_reference_number": f"1933.{number}",
        "artist_title": artist,
        "artist_titles": [artist],
        "artist_display": f"{artist}\n{life}",
        "date_display": "1890/91",
        "artwork_type_id": 1,
        "artwork_type_title": "Painting",
        "is_public_domain": True,
        "image_id": f"image-{number}",
    } | overrides


def make_cleveland_work(number, artist="Claude Monet (French, 1840–1926)", **overrides):
    return {
        "id": number,
        "title": f"Poplars {number}",
        "accession_number": f"1958.{number}",
        "share_license_status": "CC0",
        "type": "Painting",
        "creators": [{"description": artist, "role": "artist"}],
        "images": {"web": {"url": f"https://cdn.cleveland.test/{number}.jpg"}},
    } | overrides


def make_met_work(number, **overrides):
    return {
        "objectID": number,
        "title": f"Wheat Field {number}",
        "accessionNumber": f"93.{number}",
        "isPublicDomain": True,
        "classification": "Paintings",
        "artistDisplayName": "Vincent van Gogh",
        "artistDisplayBio": "Dutch, Zundert 1853–1890 Auvers-sur-Oise",
        "primaryImageSmall": f"https://images.metmuseum.org/{number}.jpg",
    } | overrides
