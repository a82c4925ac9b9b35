"""Between the plain data of the core and the types of the protocol."""
