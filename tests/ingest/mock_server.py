"""A mock HTTP server on the loopback interface. Its `mirrors` setting redirects every URL to it."""

import io
import json
import random
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from PIL import Image


@dataclass
class MockResponse:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    truncate_at: int | None = None
    """Close the connection after this many bytes of the body."""

    def encode_body(self):
        body = json.dumps(self.body) if isinstance(self.body, dict | list) else self.body
        return body.encode() if isinstance(body, str) else body


@dataclass
class RecordedRequest:
    path: str
    """The path without the query. For a mirrored request, it starts with the original host."""
    query: dict
    headers: object


def make_jpeg(seed, size=(64, 48)):
    """Return a small JPEG whose content is determined by `seed`."""
    blocks = Image.frombytes("RGB", (4, 3), random.Random(str(seed)).randbytes(36))
    file = io.BytesIO()
    blocks.resize(size, Image.Resampling.BICUBIC).save(file, "JPEG")
    return file.getvalue()


class MockHttpServer:
    """Serves `routes`, keyed by path, and records the requests.

    A route is a body, a `MockResponse`, a function of the `RecordedRequest`, or a tuple of these
    for successive requests.
    """

    def __init__(self, host="127.0.0.1", port=0, tls=None):
        self.routes = {}
        self.default_handler = lambda request: MockResponse(status=404)
        self.requests = []
        self.connection_count = 0
        self._server = ThreadingHTTPServer((host, port), _Handler)
        self._server.mock_server = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://{host}:{self.port}"
        self.mirrors = f"https://={self.url}/ http://={self.url}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def handle_request(self, request):
        self.requests.append(request)
        route = self.routes.get(request.path, self.default_handler)
        if isinstance(route, tuple):
            route = route[min(self.paths.count(request.path), len(route)) - 1]
        route = route(request) if callable(route) else route
        return route if isinstance(route, MockResponse) else MockResponse(route)


class _Handler(BaseHTTPRequestHandler):
    def setup(self):
        self.server.mock_server.connection_count += 1
        super().setup()

    def do_GET(self):
        url = urlsplit(self.path)
        request = RecordedRequest(url.path.lstrip("/"), dict(parse_qsl(url.query)), self.headers)
        response = self.server.mock_server.handle_request(request)
        content = response.encode_body()
        self.send_response(response.status)
        for name, value in ({"Content-Length": len(content)} | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content[: response.truncate_at])

    def log_message(self, *_):
        pass


def mock_museum_apis(mock_server, chicago=(), cleveland=(), met=(), withdrawn_met_ids=()):
    """Mock the three museum APIs and their paging limits. Any other URL returns an image."""

    def search_chicago(request):
        parameters = json.loads(request.query["params"])
        limit, page = parameters["limit"], parameters.get("page", 1)
        if limit > 100 or limit * page > 1000:
            return MockResponse({"error": "Invalid number of results"}, 403)
        # `q` ranks the works and excludes none.
        works = sorted(chicago, key=lambda w: parameters.get("q", "").lower() not in str(w).lower())
        for condition in parameters["query"]["bool"]["filter"]:
            works = [work for work in works if _matches_condition(work, condition)]
        if "sort" in parameters:
            works.sort(key=lambda work: work["id"])
        page_items = works[(page - 1) * limit : page * limit]
        return {
            "pagination": {"total": len(works)},
            "data": [
                {k: v for k, v in work.items() if k in parameters["fields"]} for work in page_items
            ],
            "config": {"iiif_url": "https://www.artic.edu/iiif/2"},
        }

    def search_cleveland(request):
        parameters = request.query
        search_text = parameters.get("q", parameters.get("artists", "")).lower()
        works = [w for w in cleveland if parameters.get("type", w["type"]) == w["type"]]
        works = [work for work in works if search_text in str(work).lower()]
        start = int(parameters["skip"])
        return {
            "info": {"total": len(works)},
            "data": works[start : start + int(parameters["limit"])],
        }

    def search_met(request):
        """Like the Met's, this search ignores `isPublicDomain` and lists withdrawn ids."""
        search_text, start = request.query["q"].strip("*").lower(), int(request.query["offset"])
        ids = [work["objectID"] for work in met if search_text in str(work).lower()]
        ids += withdrawn_met_ids
        page_items = ids[start : start + min(500, int(request.query["limit"]))]
        return {"total": len(ids), "objectIDs": page_items or None}

    collection = "collectionapi.metmuseum.org/public/collection"

    def handle_other_request(request):
        if request.path.endswith("info.json"):
            return MockResponse(status=404)
        number = request.path.rpartition("/")[2]
        if request.path.startswith(collection):
            return {"primaryImageSmall": f"https://images.metmuseum.org/{number}.jpg"}
        if request.path.startswith("api.artic.edu"):
            return {"data": {"image_id": f"image-{number}"}}
        return make_jpeg(request.path)

    mock_server.default_handler = handle_other_request
    mock_server.routes |= {f"{collection}/v1/objects/{work['objectID']}": work for work in met}
    mock_server.routes |= {
        f"{collection}/v1/objects/{object_id}": MockResponse({"message": "Not a valid object"}, 404)
        for object_id in withdrawn_met_ids
    }
    mock_server.routes |= {
        "api.artic.edu/api/v1/artworks/search": search_chicago,
        "openaccess-api.clevelandart.org/api/artworks/": search_cleveland,
        f"{collection}/v1.1/search": search_met,
    }


def _matches_condition(work, condition):
    """Evaluate the subset of the Elasticsearch query DSL that the Chicago reader uses."""
    ((kind, clause),) = condition.items()
    if kind == "multi_match":
        return any(clause["query"] in str(work.get(name)).lower() for name in clause["fields"])
    ((name, expected),) = clause.items()
    match kind:
        case "term":
            return work.get(name) == expected
        case "exists":
            return work.get(expected) is not None
        case "match":
            return set(expected["query"].split()) <= set(work[name].lower().split())
        case "range":
            return work[name] > expected["gt"]
