"""Waiting for figures, and looking at them."""

from contextlib import contextmanager

from playwright.sync_api import expect

AT_REST = """async () => {
  for (let stillFrames = 0; stillFrames < 6; stillFrames++) {
    const before = scrollY;
    await new Promise(requestAnimationFrame);
    if (scrollY !== before) stillFrames = 0;
  }
}"""

PIXEL_HASH = """figure => {
  let hash = 0;
  for (const canvas of figure.querySelectorAll("canvas")) {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = new Int32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    for (let i = 0; i < pixels.length; i++) {
      hash = Math.imul(hash ^ pixels[i], 16777619) ^ (hash >>> 15);
    }
  }
  return hash;
}"""


def open_live(page, url):
    page.goto(url)
    expect(page.locator("logit-explorer[data-state=still]")).to_have_count(0)
    expect(page.locator("logit-explorer[data-state=failed]")).to_have_count(0, timeout=1)


def wait_for_scrolling_to_end(page):
    page.evaluate(AT_REST)


def picture(figure):
    """A fingerprint of the pixels on a figure's canvases."""
    return figure.evaluate(PIXEL_HASH)


@contextmanager
def change(figure):
    """Waits, after the block, until the figure has been drawn again."""
    before = figure.get_attribute("data-frame")
    yield
    expect(figure).not_to_have_attribute("data-frame", before)


def point_at(slider, share):
    """Put the mouse this far along a slider."""
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    slider.page.mouse.move(box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2)


def expect_still(page, words):
    figure = page.locator("#explorer-sigmoid-curve")
    figure.scroll_into_view_if_needed()
    expect(figure.locator(".ll-state")).to_contain_text(words, use_inner_text=True)
    expect(figure.locator("svg:visible")).to_have_count(1)
    expect(figure.get_by_role("slider").first).to_be_disabled()
