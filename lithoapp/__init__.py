"""Lithology from well logs."""
