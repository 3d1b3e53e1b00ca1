"""The perceptron, with answers that agree with pencil and paper."""

from .classifier import Classifier
from .data import Dataset
from .files import read_csv
from .kernels import dual
from .margins import Certificate, Margin, certify, margin
from .remedies import averaged, pocket
from .run import Run
from .training import stages, train

__all__ = [
    "Certificate",
    "Classifier",
    "Dataset",
    "Margin",
    "Run",
    "averaged",
    "certify",
    "dual",
    "margin",
    "pocket",
    "read_csv",
    "stages",
    "train",
]
