"""The installer runs this to import every module, as the box loads many only when it needs them."""

import importlib
import pkgutil

import lcrbox

if __name__ == "__main__":
    for module in pkgutil.walk_packages(lcrbox.__path__, "lcrbox."):
        if module.name != "lcrbox.__main__":
            importlib.import_module(module.name)
