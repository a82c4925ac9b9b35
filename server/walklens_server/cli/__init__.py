"""Commands and output formats. Only `server` loads the protocol libraries."""
