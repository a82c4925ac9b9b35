"""vize's folio pages: one shared scanner, and a declaration for each page."""
