"""The projection and the emitted document."""
