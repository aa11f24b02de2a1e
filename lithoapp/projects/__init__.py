"""What lives on disk: projects, model files and background jobs."""
