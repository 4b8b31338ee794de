"""The refusal that every service raises."""


class Refused(Exception):
    """Something that a person may not do.

    `message` is a `Phrase`, which has a code and values of its own. `code` is the kind of refusal, such as `stale`.
    """

    def __init__(self, message: str, code: str = "refused") -> None:
        super().__init__(message)
        self.message = message
        self.code = code
