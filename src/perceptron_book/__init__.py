"""The perceptron, with answers that agree with pencil and paper."""

from .classifier import Classifier
from .data import Dataset
from .margins import Certificate, Margin, certify, margin
from .run import Run
from .training import stages, train

__all__ = [
    "Certificate",
    "Classifier",
    "Dataset",
    "Margin",
    "Run",
    "certify",
    "margin",
    "stages",
    "train",
]
