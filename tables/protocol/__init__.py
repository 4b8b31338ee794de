"""What a table and its sockets say to each other. The services and `live` both stand on it."""
