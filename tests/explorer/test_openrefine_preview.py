from playwright.sync_api import expect


def test_preview_shows_image_in_sandboxed_frame_of_another_origin(browser, demo_server, painting):
    with browser.new_page() as page:
        page.goto(demo_server.url.replace("127.0.0.1", "localhost") + "/health")
        preview_url = f"{demo_server.url}/reconcile/preview?id={painting['id']}"
        page.set_content(f'<iframe sandbox="" src="{preview_url}"></iframe>')
        expect(page.frame_locator("iframe").locator("img")).to_have_js_property("naturalWidth", 256)
