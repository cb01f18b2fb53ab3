"""Making, editing and keeping characters. How a sheet is laid out is in `sheets`."""
