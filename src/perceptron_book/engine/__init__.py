"""What makes a run fast and keeps it exact. The rule itself is in ``rule.py``, one level up."""
