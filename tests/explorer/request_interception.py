"""Helpers to inspect a page and intercept its GraphQL requests."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect


def intercept_operation(page, operation, handler):
    """Route each GraphQL query whose name matches `operation` to `handler(route, body)`."""

    def dispatch_request(route):
        if re.search(rf"query {operation}\b", route.request.post_data or ""):
            return handler(route, route.request.post_data_json)
        return route.fallback()

    page.route("**/graphql", dispatch_request)


def get_search_params(page):
    return parse_qs(urlsplit(page.evaluate("location.href")).query)


def expect_gallery(page, expected_ids):
    """Assert that the gallery starts with the paintings in `expected_ids`, in order."""
    assert expected_ids
    painting_links = page.locator(".gallery .painting-link")
    for index, painting_id in enumerate(expected_ids):
        expect(painting_links.nth(index)).to_have_attribute("href", f"/paintings/{painting_id}")


def get_node_ids(connection):
    return [node["id"] for node in connection["nodes"]]
