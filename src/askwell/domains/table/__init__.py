"""Any table as a domain: each row is a candidate, and the questions are about its columns."""

from askwell.domains.table.domain import Table
from askwell.domains.table.interview import Interview

__all__ = ["Interview", "Table"]
