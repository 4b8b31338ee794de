"""An online game's table on a TV or a tablet, which a link opens without a sign-in."""
