"""A newcomer who takes the lesson in a page, by touch alone."""

_NEXT_BUTTON = """() => {
  const lesson = document.querySelector(".practice.lesson");
  if (lesson?.querySelector(".below .primary")) return "ended";
  const button = lesson?.querySelector(`.pad [name="${lesson.dataset.pointsAt}"]`);
  const box = button?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def finish_lesson_by_touch(page):
    """Tap whichever button glows, until the offer to play the level 1 bot is on show.

    The page is in the lesson, or on its way there. A miss only makes the lesson longer.
    """
    while (target := page.wait_for_function(_NEXT_BUTTON).json_value()) != "ended":
        page.touchscreen.tap(*target)
        page.evaluate(_TWO_FRAMES)
