"""What tinygrad prints at `DEBUG=3`: its kernels, their times and their starting axes."""
