import pytest

from topicite.sources import read_sources


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def read(write):
    """Import texts as files, named so that only their content shows the format."""
    return lambda *texts: read_sources([write(f"source{number}", text) for number, text in enumerate(texts)])
