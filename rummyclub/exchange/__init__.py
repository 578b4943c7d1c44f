"""Reading and writing CSV and Excel files. openpyxl loads on first use."""
