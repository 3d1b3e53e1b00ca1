"""Run a notebook so that a cell that hangs or crashes costs only the marks that depend on it.

This guards against accidents. It is no sandbox: the code runs with the caller's permissions.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import monotonic

from jupyter_client import BlockingKernelClient, KernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbformat import NotebookNode
from nbformat.v4 import new_output, output_from_msg

MOST_RESTARTS = 12
MOST_OUTPUT = 200_000  # characters kept from one cell
MEMORY = 4 * 2**30
LIMIT_MEMORY = f"import resource; resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}))"
INHERITED = ("PATH", "PYTHONPATH", "LANG", "LD_LIBRARY_PATH", "SYSTEMROOT")


class KernelLost(Exception):
    """A cell left the kernel unable to go on."""


def execute(notebook: NotebookNode, seconds: float) -> list[str]:
    """Fill in the notebook's outputs, and return a sentence for each cell that had to be dropped.

    After a hang or a crash the notebook starts again in a new kernel, without that cell.
    """
    cells = {k: cell for k, cell in enumerate(notebook.cells, 1) if cell.cell_type == "code"}
    for cell in cells.values():
        cell.outputs, cell.execution_count = [_error("NotRun", "the run was abandoned")], None
    dropped = []
    while len(dropped) <= MOST_RESTARTS:
        with _kernel() as client:
            for number, cell in cells.items():
                try:
                    cell.outputs = _run(client, cell.source, seconds)
                except KernelLost as lost:
                    cell.outputs = [_error("Dropped", f"this cell {lost}")]
                    dropped.append(f"cell {number} {lost}")
                    break
            else:
                return dropped
        del cells[number]
    return [*dropped, "the remaining cells were not run"]


@contextmanager
def _kernel() -> Iterator[BlockingKernelClient]:
    """This interpreter as a kernel, in an empty folder, without the caller's variables."""
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        env = {key: os.environ[key] for key in INHERITED if key in os.environ}
        env |= {"HOME": folder, "USERPROFILE": folder, "OMP_NUM_THREADS": "1"}
        manager.start_kernel(cwd=folder, env=env, stdout=DEVNULL, stderr=DEVNULL)
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(timeout=120)
            if sys.platform == "linux":
                _run(client, LIMIT_MEMORY, 120)
            yield client
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def _run(client: BlockingKernelClient, code: str, seconds: float) -> list[NotebookNode]:
    """One cell's outputs. The clock is ours, so endless printing cannot hold it off."""
    request = client.execute(code, allow_stdin=False, stop_on_error=False)
    deadline, outputs, size = monotonic() + seconds, [], 0
    while True:
        if monotonic() > deadline:
            raise KernelLost(f"did not end within {seconds:g} s")
        try:
            message = client.get_iopub_msg(timeout=0.1)
        except Empty:
            if not client.is_alive():
                raise KernelLost("crashed Python") from None
            continue
        if message["parent_header"].get("msg_id") != request:
            continue
        if message["content"].get("execution_state") == "idle":
            break
        if message["msg_type"] in ("stream", "display_data", "execute_result"):
            size += len(str(message["content"]))
            if size <= MOST_OUTPUT:
                outputs.append(output_from_msg(message))
    for output in outputs:
        if output.output_type == "stream":
            output.name = "stdout"  # nbgrader gives no marks to a test that prints a warning

    reply = {"parent_header": {}}
    while reply["parent_header"].get("msg_id") != request:
        try:
            reply = client.get_shell_msg(timeout=seconds)
        except Empty:
            raise KernelLost("crashed Python") from None
    result = reply["content"]
    if any(part.get("source") == "ask_exit" for part in result.get("payload", [])):
        raise KernelLost("shut Python down")
    if result["status"] != "ok":
        outputs.append(_error(result.get("ename", "Error"), result.get("evalue", "")[:2000]))
    return outputs


def _error(kind: str, text: str) -> NotebookNode:
    return new_output("error", ename=kind, evalue=text, traceback=[f"{kind}: {text}"])
