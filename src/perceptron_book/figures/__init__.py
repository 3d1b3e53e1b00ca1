"""The book's figures. Each function returns a scene, which a notebook displays as it stands.

``geometry``, ``convergence``, ``non_separability`` and ``beyond`` hold each chapter's figures.
"""

from .scene import Choice, Frame, Mark, Panel, Scene
from .steps import traced, updates
from .widgets import explore

__all__ = ["Choice", "Frame", "Mark", "Panel", "Scene", "explore", "traced", "updates"]
