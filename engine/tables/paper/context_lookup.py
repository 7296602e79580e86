"""Context-Lookup (section III-A, Algorithm 1). Its steps are those of Lookup-Baseline, in `lookup.two_phases`."""

from ..grid import Grid
from .lookup import two_phases
from .surface_forms import Annotations, SurfaceForms


def context_lookup(grid: Grid, forms: SurfaceForms) -> Annotations:
    """All candidates of all cells vote on the acceptable types and the description's token (lines 8 and 9)."""
    return two_phases(grid, forms, voters=lambda candidates: candidates)
