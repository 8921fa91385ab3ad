"""Topic models as text, tables, plots and other tools' files."""
