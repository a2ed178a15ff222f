"""Opens the notebooks in JupyterLab."""

from typing import Any

from tabletop_widgets.engine import SetupError

from . import notebooks
from .flags import Options, split_folder

NEWS = "@jupyterlab/apputils-extension:announcements"  # its pop-up covers a corner of the table


def _without_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    return page | {"disabledExtensions": list({*page.get("disabledExtensions", ()), NEWS})}


def launch(options: Options) -> None:
    """Copy the notebooks, and run JupyterLab until it stops."""
    try:
        from jupyterlab.labapp import LabApp
    except ModuleNotFoundError:
        raise SetupError(
            "JupyterLab is not installed. Install this package with its extra `lab`."
        ) from None
    folder, theirs = split_folder(options.rest, LabApp.flags)
    notebooks.copy(folder)
    settings = {
        "--ServerApp.root_dir": folder.resolve(),
        "--LabApp.default_url": "/doc/tree/start.ipynb",  # no file browser, which fills a phone
        "--IdentityProvider.token": options.token or None,
        "--ip": options.ip,
        "--port": options.port,
    }
    given = {word.partition("=")[0] for word in theirs}
    ours = [f"{k}={v}" for k, v in settings.items() if v is not None and k not in given]
    switches = {"--no-browser": options.no_browser, "--allow-root": options.allow_root}
    LabApp.serverapp_config["tornado_settings"] = {"page_config_hook": _without_news}
    LabApp.launch_instance([*ours, *(flag for flag, is_on in switches.items() if is_on), *theirs])
