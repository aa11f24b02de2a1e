"""The synthetic fields that ship with the product."""

from lithoapp.files.sources import Source
from lithoapp.locations import DASHBOARD
from lithoapp.projects.project import Project, all_projects, create_project

SAMPLE_FIELDS = {"clastic": "Synthetic clastic field", "shale": "Synthetic lacustrine shale"}


def sample_sources(name: str) -> list[Source]:
    return [
        Source(path.name, path.read_bytes(), "tops" if path.stem == "tops" else "logs")
        for path in sorted((DASHBOARD / "sample_data" / name).iterdir())
        if path.suffix in (".las", ".csv")
    ]


def sample_project(name: str) -> Project:
    """A project of its own, so that synthetic wells never mix with the user's."""
    title = SAMPLE_FIELDS[name]
    found = (project for project in all_projects() if project.name() == title)
    project = next(found, None) or create_project(title)
    project.add(sample_sources(name))
    return project
