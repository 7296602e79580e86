import time
from concurrent.futures import ThreadPoolExecutor

from kilolink.server.coalescing import Coalescing


def test_each_request_gets_its_own_answers_and_only_a_bad_one_fails():
    sizes = []

    def invert(numbers):
        sizes.append(len(numbers))
        time.sleep(0.01)
        return [1 / number for number in numbers]

    together = Coalescing(invert)
    with ThreadPoolExecutor(16) as threads:
        futures = {number: threads.submit(together, [number, 4]) for number in range(-40, 40)}
    assert isinstance(futures.pop(0).exception(), ZeroDivisionError)
    assert all(future.result() == [1 / number, 0.25] for number, future in futures.items())
    assert max(sizes) > 2
