"""Lines, spans, findings and edits: the vocabulary that every language shares."""
