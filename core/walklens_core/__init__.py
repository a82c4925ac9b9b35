"""What walklens knows, as a library: no protocol and no I/O. Start at `analysis`."""

__version__ = "0.2.0"
