"""The dashboard shell, its state and the widgets that pages share."""
