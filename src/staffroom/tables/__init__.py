"""CSV files and Excel workbooks, read as people save them and written so that text stays text."""
