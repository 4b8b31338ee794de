"""What a photo may cost, and what is made of it. The command line imports this, so it imports nothing."""

FLAG = "--develop-photo"  # Has `burncard` run `developing.py`.

PHOTO_BYTES = 30_000_000
REQUEST_BYTES = 40_000_000  # So that a photo a little too large gets the form's own answer.
UPLOADS_AN_HOUR = 20
UPLOADS_AT_ONCE = 6  # One is developed while the others wait, each with a connection to the database.
SECONDS = 20

# An ordinary JPEG is decoded at an eighth of its size. The others are held whole, in some 300 MB at these limits.
JPEG_MEGAPIXELS, PROGRESSIVE_MEGAPIXELS, WEBP_MEGAPIXELS, OTHER_MEGAPIXELS = 110, 51, 17, 25
JPEG_MEMORY = "320M"  # libjpeg's own limit, for a JPEG that must be held whole without saying so.
LEAST_WIDTH = 100  # A row costs memory however short it is, so it counts as this many pixels.

# A side in pixels, and the most bytes. Ten small ones are part of a table's first load.
SMALL, LARGE = (128, 3_000), (384, 24_000)

KEPT_SECONDS = 3600  # By a browser. A new photo has a new address, so this only bounds a deleted one's afterlife.
