"""A dataset in plain terms, and a small Pyrfume archive with a server for it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


def values(dataset, name):
    column = dataset.column(name)
    if column.kind == "numeric":
        return [None if value != value else value for value in column.values.tolist()]
    return [text or None for text in column.texts()]


def descriptors(dataset):
    """The user's own, without those computed from structures."""
    return {c.name: values(dataset, c.name) for c in dataset.descriptors if not c.definition}


def labels(dataset):
    return {name: mask.astype(int).tolist() for name, mask in dataset.labels.items()}


def rows_reported(dataset, words):
    (finding,) = [each for each in dataset.report if words in each.text]
    return rows_of(finding)


def rows_of(finding):
    spans = [[int(end) for end in span.split("–")] for span in finding.rows.split(", ") if span]
    return [row for span in spans for row in range(span[0], span[-1] + 1)]


# Stimulus 2 is not CID 2: a join that skips stimuli.csv gives the wrong molecules.
ARCHIVE = {
    "manifest.toml": '[source]\ntitle = "Test atlas"\nauthors = "The tests"\n[processed]\n'
    '"molecules.csv" = ""\n"stimuli.csv" = ""\n"behavior_1.csv" = ""\n"behavior_2.csv" = ""\n'
    '"../behavior.csv" = "outside the folder"\n[code]\n"main.py" = ""\n',
    "LICENSE": "For <b>tests</b> only.",
    "molecules.csv": "CID,MolecularWeight,IsomericSMILES,name\n"
    "1,46.07,CCO,ethanol\n2,100.16,CCCCCC=O,hexanal\n3,88.11,CCOC(C)=O,ethyl acetate\n",
    "stimuli.csv": "Stimulus,CID\n1,2.0\n2,3.0\n3,0\n4,1.0\n",
    "behavior_1.csv": "Stimulus,green,fruity,sweet\n1,1,0,0\n2,0,1,1\n3,1,0,0\n4,0,0,1\n",
    "behavior_2.csv": "Stimulus,Description\n2,Like a ripe pear on a warm day\n"
    "1,Much like freshly cut grass\n",
}


def write_archive(folder, **changes):
    """A change names a CSV file by its stem; None removes it."""
    folder.mkdir(parents=True)
    for name, text in (ARCHIVE | {f"{stem}.csv": text for stem, text in changes.items()}).items():
        if text is not None:
            (folder / name).write_text(text, encoding="utf-8")
    return folder


@contextmanager
def archive_server(root, monkeypatch):
    """Serves `root` on loopback in Pyrfume's place. Yields the list of paths asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

        def log_error(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        monkeypatch.setenv("SCENTHOUND_PYRFUME_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield asked
        finally:
            server.shutdown()
