"""Preparing, resampling, fitting and scoring."""
