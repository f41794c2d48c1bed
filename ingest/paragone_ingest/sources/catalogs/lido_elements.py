"""Find the elements, texts and concepts of a LIDO record, in any namespace."""

from xml.etree.ElementTree import Element


def find_elements(parent: Element, path: str) -> list[Element]:
    """Return the descendants matching `path` in any namespace, preferred and English first."""
    elements = parent.findall(".//" + "/".join(f"{{*}}{step}" for step in path.split("/")))
    return sorted(
        elements,
        key=lambda e: (
            "alternat" in get_attribute(e, "pref"),
            get_attribute(e, "lang")[:2] not in "en",
        ),
    )


def find_texts(parent: Element, *paths: str) -> list[str]:
    return [
        content
        for path in paths
        for element in find_elements(parent, path)
        if (content := get_element_text(element))
    ]


def find_text(parent: Element, *paths: str) -> str | None:
    return next(iter(find_texts(parent, *paths)), None)


def get_element_text(element: Element) -> str:
    return " ".join(" ".join(element.itertext()).split())


def get_attribute(element: Element, name: str) -> str:
    return next((v.lower() for k, v in element.items() if k.rpartition("}")[2] == name), "")


def find_concept_labels(parent: Element, *paths: str) -> list[str]:
    """Return the labels of the concepts at `paths`: `term`, or LIDO 1.1's `skos:prefLabel`."""
    return find_texts(
        parent, *(f"{path}/{label}" for path in paths for label in ("term", "Concept/prefLabel"))
    )


def find_concept_label(parent: Element, *paths: str) -> str | None:
    return next(iter(find_concept_labels(parent, *paths)), None)


def find_concept_ids(parent: Element, *paths: str) -> list[str]:
    """Return the ids of the concepts at `paths`: `conceptID`, or the URI of a `skos:Concept`."""
    uris = (
        value
        for path in paths
        for concept in find_elements(parent, f"{path}/Concept")
        for name, value in concept.items()
        if name.rpartition("}")[2] == "about"
    )
    return [*find_texts(parent, *(f"{path}/conceptID" for path in paths)), *uris]
