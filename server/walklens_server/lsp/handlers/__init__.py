"""One function for each method of the protocol. Each module has a `register(server)`."""
