"""The repro page, which vize writes when a build hits an internal error."""
