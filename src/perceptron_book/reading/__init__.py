"""What ``read_csv`` rests on: from the bytes of a file to the meaning of each cell."""
