"""The analyses of the paper's section 5 as one report, on its data or on anyone's."""

from askwell.report.reproduction import reproduce

__all__ = ["reproduce"]
