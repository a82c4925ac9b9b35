"""vize's pass manager: descriptions, fusion into walks, the runner and its observers."""
