"""Write homework for students and grade what they hand in. See docs/homework.md."""
