"""Today's Chromium, less what the oldest browsers lack. Syntax cannot be taken away: check-scripts.js sees to that."""

from pathlib import Path

TAKE_AWAY = Path(__file__).with_name("take-away.js").read_text()


def as_safari_15(page):
    page.context.add_init_script(f"{{ {TAKE_AWAY}; takeAway.safari15(); }}")
    return page


def as_chromium_76(page):
    page.context.add_init_script(f"{{ {TAKE_AWAY}; takeAway.chromium76(); }}")
    return page
