import pytest

from tests.recommend.libraries import simulated_works
from topicite import Library, example


@pytest.fixture(scope="session")
def example_library():
    return Library.build(example.SOURCES)


@pytest.fixture(scope="session")
def linked_library():
    return Library.from_works(simulated_works())
