"""What the server remembers: open documents, the project, and what is on show."""
