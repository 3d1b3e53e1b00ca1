"""What ``margin`` and ``certify`` rest on: floats propose an answer, and integers prove it."""
