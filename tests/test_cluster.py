"""A study on a real scheduler with two workers, each a process of its own on this computer."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager

import dask
import distributed
import pandas as pd
import pytest
from dashboard import open_page, project_with, wait_for
from toy_wells import toy_field

import lithoapp
from lithoapp import LithoError
from lithoapp.learning import cluster
from lithoapp.projects import jobs

FIELD = toy_field(4, rows=400)


def study(**options):
    samplers = ["none", "smote", "enn"]
    return lithoapp.compare(FIELD, "chengbei", samplers, ["rf", "svm"], **options).scores()


@contextmanager
def two_workers(folder, scheme="tcp"):
    """Yields the scheduler's address, and the processes with the scheduler first."""
    shared = ["--scheduler-file", str(folder / "scheduler.json"), "--no-dashboard"]
    shared += ["--host", "127.0.0.1", "--protocol", scheme]
    scheduler = ["scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(folder)]
    with ExitStack() as stack:
        processes = []
        for role in (scheduler, worker, worker):
            command = [sys.executable, "-m", "dask", *role, *shared]
            processes.append(stack.enter_context(subprocess.Popen(command)))
            stack.callback(processes[-1].kill)
        with distributed.Client(scheduler_file=shared[1], timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address, processes


def stop_once(process):
    return lambda done: process.poll() is None and process.kill()


def test_a_cluster_gives_the_local_scores_even_when_a_worker_is_stopped(tmp_path):
    local = study()
    with two_workers(tmp_path) as (address, processes):
        pd.testing.assert_frame_equal(study(cluster=address), local)
        with distributed.Client(address) as client:
            fetched = client.run(
                lambda dask_worker: dask_worker.state.transfer_incoming_count_total
            )
            # One worker gets the wells from the scheduler, and the other once from it.
            assert sum(fetched.values()) == 1
            wait_for(lambda: not any(client.has_what().values()))

        project, app = project_with(FIELD), open_page("Compare")
        app.multiselect(f"{project.id}/compare/chengbei/models").set_value(["svm"])
        app.toggle(f"{project.id}/compare/beside").set_value(False)
        app.text_input(f"{project.id}/compare/cluster").set_value(address).run()
        next(button for button in app.button if button.label == "Compare").click().run()
        wait_for(lambda: jobs.current(project).state != "running")
        assert (jobs.current(project).state, jobs.current(project).cluster) == ("finished", address)
        assert address not in (project.folder / "project.json").read_text(encoding="utf-8")

        found = study(cluster=address, progress=stop_once(processes[1]))
        assert processes[1].wait(10)
        pd.testing.assert_frame_equal(found, local)

        with pytest.raises(LithoError, match="failed"):
            study(cluster=address, progress=stop_once(processes[0]))


def test_a_cluster_runs_over_tls(tmp_path, monkeypatch):
    made = distributed.Security.temporary()
    (tmp_path / "cert").write_text(made.tls_ca_file, encoding="ascii")
    (tmp_path / "key").write_text(made.tls_client_key, encoding="ascii")
    with monkeypatch.context() as patch, pytest.raises(LithoError, match="certificates"):
        patch.setattr(distributed, "Client", None)
        study(cluster="tls://127.0.0.1:1")
    files = {"CA_FILE": "cert"}
    for role in ("SCHEDULER", "WORKER", "CLIENT"):
        files |= {f"{role}__CERT": "cert", f"{role}__KEY": "key"}
    env = {f"DASK_DISTRIBUTED__COMM__TLS__{k}": str(tmp_path / v) for k, v in files.items()}
    for name, path in env.items():
        monkeypatch.setenv(name, path)
    settings = {name[5:].lower().replace("__", "."): path for name, path in env.items()}
    with dask.config.set(settings), two_workers(tmp_path, "tls") as (address, _):
        assert address.startswith("tls://")
        pd.testing.assert_frame_equal(study(cluster=address), study())


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("tcp://scheduler.invalid:8786", "not encrypted"),
        ("tcp://192.0.2.1:8786", "not encrypted"),
        ("tcp://localhost.invalid:8786", "not encrypted"),
        ("scheduler.invalid:8786", "not a cluster's address"),
        ("ws://127.0.0.1:8786", "not a cluster's address"),
        ("tcp://127.0.0.1", "not a cluster's address"),
        ("tcp://127.0.0.1:x", "not a cluster's address"),
        ("tcp://a.invalid@127.0.0.1:8786", "not a cluster's address"),
        ("tcp://127.0.0.1:1/a.invalid:8786", "not a cluster's address"),
    ],
)
def test_an_unsafe_address_is_refused_before_any_connection(address, reason, monkeypatch):
    monkeypatch.setattr(distributed, "Client", lambda *_, **__: pytest.fail("it connected"))
    with pytest.raises(LithoError, match=reason):
        study(cluster=address)


def test_a_local_scheduler_cannot_pass_the_wells_to_a_distant_worker_unencrypted():
    class Distant:
        def nthreads(self):
            return {"tcp://192.0.2.1:4000": 1}

    with pytest.raises(LithoError, match="not encrypted"):
        cluster._check_workers(Distant())
