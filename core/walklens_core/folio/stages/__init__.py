"""What the pages that show a template on its way through the compiler have in common."""
