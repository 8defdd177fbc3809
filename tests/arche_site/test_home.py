import os
import stat

import pytest

from arche_site import home


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ARCHE_HOME", str(tmp_path / "new" / "data"))
    return home.data_folder()


def test_the_key_is_made_once_and_differs_between_folders(folder, tmp_path):
    assert home.secret_key(folder) == home.secret_key(folder) != home.secret_key(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes.")
def test_only_the_owner_can_read_the_data(folder):
    home.secret_key(folder)
    paths = [folder, folder / "secret_key", home.database_file(folder)]
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o600, 0o600]
