"""What the notebook on your own data uses: a form to pick the data, and answers in words."""

from .form import Form
from .report import bounds, proof, remedies, watch

__all__ = ["Form", "bounds", "proof", "remedies", "watch"]
