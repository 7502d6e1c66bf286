"""Run a play-by-mail United league from Excel workbooks.

The public interface is the command line and the workbooks. The modules are internal.
"""

__version__ = "1.1.0"
__all__ = ["__version__"]
