"""Results as tables, workbooks and reports, in which users' text stays text."""
