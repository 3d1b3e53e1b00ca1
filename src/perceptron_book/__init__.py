"""The perceptron, with answers that agree with pencil and paper."""

from .classifier import Classifier
from .data import Dataset
from .run import Run
from .training import stages, train

__all__ = ["Classifier", "Dataset", "Run", "stages", "train"]
