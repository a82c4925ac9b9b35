"""The scanner that all pages share, and the parts from which a page is declared."""
