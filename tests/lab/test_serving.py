import pytest

from tests.cli.running import cli  # noqa: F401


@pytest.mark.parametrize("options", [[], ["--public-url", "https://scent.example.org"]])
def test_a_labs_server_logs_no_sign_in_link(options, cli, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    printed = cli("serve", "--home", tmp_path, "--port", 0, "--no-browser", *options)
    assert printed.code == 0
    assert ("token=" in printed.out + printed.err) == (not options)
    assert ("scenthound recover" in printed.out) == bool(options)
