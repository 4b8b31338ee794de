"""What happened, as data. It becomes a sentence when it is read, in the reader's language and with present names."""
