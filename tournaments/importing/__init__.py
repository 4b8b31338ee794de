"""The one page that takes a club's history: it reads the files, previews them, writes them and takes them back."""
