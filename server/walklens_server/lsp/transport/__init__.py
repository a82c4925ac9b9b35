"""Messages in and out, and the one loop that runs everything."""
