"""Starting the server from Python."""

from streamlit.web import cli

from lithoapp.errors import LithoError
from lithoapp.locations import DASHBOARD


def launch(port: int | None) -> None:
    if port is not None and not 0 < port < 2**16:
        raise LithoError(f"There is no port {port}. Choose one from 1 to 65535.")
    chosen = ["--server.port", str(port)] if port else []
    cli.main(["run", str(DASHBOARD / "app.py"), *chosen], prog_name="streamlit")
