"""What happens to a device around its page."""


def set_clock_by(page, seconds):
    """For a page under `page.clock`. Its timers and `performance.now()` stay where they are."""
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + seconds)


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
