"""A game in a page, as its player has it: real keys and fingers in, pixels out."""

from playwright.sync_api import expect

from testbed.commands import PATIENCE, wait_until
from tetris_client.settings.palette import PALETTES

expect.set_options(timeout=PATIENCE * 1000)

OWN_WELL = ".player .frame canvas"
ROWS = 22

READ_CELLS = """(canvas) => {
  const size = canvas.width / 10;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return Array.from({ length: 220 }, (_, n) => {
    const [x, y] = [(n % 10) + 0.5, Math.floor(n / 10) + 0.5].map((at) => Math.floor(at * size));
    return [...data.subarray(4 * (y * canvas.width + x)).subarray(0, 4)];
  });
}"""


def rows_of(pixels):
    """A well's drawn rows as text, from the middle of each cell. An unknown colour is `#`."""

    def letter(red, green, blue, alpha):
        if alpha < 250:  # Empty, a ghost, or an effect.
            return "."
        for name, colour in PALETTES["standard"].cells.items():
            if max(abs(a - b) for a, b in zip(colour, (red, green, blue), strict=True)) < 12:
                return name
        return "#"

    text = "".join(letter(*pixel) for pixel in pixels)
    return [text[start : start + 10] for start in range(0, len(text), 10)]


def own_well(page):
    return rows_of(page.locator(OWN_WELL).first.evaluate(READ_CELLS))


def piece_columns(page):
    """The columns in which the highest four cells are drawn."""
    cells = [column for row in own_well(page) for column, it in enumerate(row) if it != "."]
    return sorted(set(cells[:4]))


def wait_for_floor(page, *rows):
    wait_until(lambda: own_well(page)[-len(rows) :] == list(rows), lambda: own_well(page))


def wait_for_play(page):
    """Until the countdown is over."""
    page.wait_for_selector(OWN_WELL)
    expect(page.locator(".game > header")).not_to_contain_text("0:00")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


class Fingers:
    """Touches from the browser's own input pipeline, several at once."""

    def __init__(self, page):
        self._page = page
        self._session = page.context.new_cdp_session(page)
        self._points = {}

    def _send(self, kind, points, **more):
        listed = [{"id": finger, "x": x, "y": y} for finger, (x, y) in points.items()]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": listed} | more)

    def middle_of(self, label):
        box = self._page.locator(f'.pad [aria-label="{label}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def down(self, finger, point, **more):
        self._points[finger] = point
        self._send("touchStart", self._points, **more)

    def move(self, finger, point, **more):
        self._points[finger] = point
        self._send("touchMove", self._points, **more)

    def up(self, finger, **more):
        self._send("touchEnd", {finger: self._points.pop(finger)}, **more)

    def tap(self, *labels):
        for label in labels:
            self.stroke(self.middle_of(label), finger=9)

    def stroke(self, *points, seconds=0.02, finger=0):
        """The events bear their own times, so a busy machine does not slow the stroke."""
        began = self._page.evaluate("Date.now()") / 1000
        times = [began + seconds * n / len(points) for n in range(len(points))]
        self.down(finger, points[0], timestamp=began)
        for point, time in zip(points[1:], times[1:], strict=True):
            self.move(finger, point, timestamp=time)
        self.up(finger, timestamp=times[-1] + 0.005)
