"""An iteration takes microseconds, of which copying each call's many arrays would take a third."""

from scenthound_miners.jit import Function, routine


def inlined(function: Function) -> Function:
    """A routine that is compiled into its caller."""
    compiled = routine(function)
    getattr(compiled, "targetoptions", {})["forceinline"] = True
    return compiled
