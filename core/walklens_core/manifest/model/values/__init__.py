"""What one key accepts, judged without looking at any other."""
