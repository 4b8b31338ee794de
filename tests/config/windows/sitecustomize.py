"""On PYTHONPATH, this leaves a process with Windows' one way to watch sockets: a select() that takes 512."""

import select
import selectors


def select_as_on_windows(_, readers, writers, errors, timeout):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(readers, writers, errors, timeout)


selectors.SelectSelector._select = select_as_on_windows
selectors.DefaultSelector = selectors.SelectSelector
