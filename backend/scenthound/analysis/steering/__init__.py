"""From what a person has said to a preference model, and from that to what the miners take."""

from scenthound.analysis.steering.checks import check_feedback

__all__ = ["check_feedback"]
