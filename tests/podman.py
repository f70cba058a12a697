"""A Podman of the tests' own, whose base image comes from Debian's packages and no registry."""

import os
import shutil
import subprocess
import sys

SETTINGS = """
[containers]
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
netns = "host"  # for the build; grading asks for no network
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
"""
CERTIFICATES = "etc/ssl/certs/ca-certificates.crt"


def private_podman(folder):
    """The environment in which `podman` keeps its settings and images in this folder."""
    (folder / "containers.conf").write_text(SETTINGS)
    storage = (
        f'[storage]\ndriver = "overlay"\ngraphroot = "{folder}/images"\nrunroot = "{folder}/r"'
    )
    (folder / "storage.conf").write_text(storage)
    return os.environ | {
        "CONTAINERS_CONF": str(folder / "containers.conf"),
        "CONTAINERS_STORAGE_CONF": str(folder / "storage.conf"),
        "BUILDAH_ISOLATION": "chroot",
    }


def import_base_image(folder, environment):
    system = folder / "debian"
    bootstrap = ["debootstrap", "--variant=minbase", "--include=python3-venv", "bookworm", system]
    subprocess.run(bootstrap, check=True, stdout=subprocess.DEVNULL)
    shutil.copy(f"/{CERTIFICATES}", system / CERTIFICATES)
    (system / "etc/pip.conf").write_text(f"[global]\ncert = /{CERTIFICATES}\n")
    name = f"localhost/python:{sys.version_info.major}.{sys.version_info.minor}-slim"
    with subprocess.Popen(["tar", "-C", system, "-c", "."], stdout=subprocess.PIPE) as tar:
        command = ["podman", "import", "--quiet", "-", name]
        subprocess.run(command, stdin=tar.stdout, env=environment, check=True)
    shutil.rmtree(system)
