"""Games that were played before they were recorded: typed in, or imported."""
