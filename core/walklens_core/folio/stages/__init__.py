"""The pages that show a template on its way through the compiler."""
