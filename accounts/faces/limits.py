"""What a photo may cost, and what is made of it. The command line imports this, so it imports nothing."""

FLAG = "--develop-photo"  # Has `burncard` run `developing.py`.

PHOTO_BYTES = 30_000_000
REQUEST_BYTES = 40_000_000  # So that a photo a little too large gets the form's own answer.
UPLOADS_AN_HOUR = 20
UPLOADS_AT_ONCE = 6  # One is developed while the others wait, each with a connection to the database.
SECONDS = 20

# An ordinary JPEG is decoded at an eighth of its size. The others must be held whole.
JPEG_MEGAPIXELS, PROGRESSIVE_MEGAPIXELS, OTHER_MEGAPIXELS = 110, 51, 25
JPEG_MEMORY = "420M"  # For one that must be held whole without saying so.

# A side in pixels, and the most bytes. Ten small ones are part of a table's first load.
SMALL, LARGE = (128, 3_000), (384, 24_000)
