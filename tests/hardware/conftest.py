def pytest_ignore_collect(collection_path, config):
    """The CAD tests import the `hardware` extra, which only a long run installs."""
    if collection_path.name == "test_cad.py" and not config.getoption("--long"):
        return True
    return None
