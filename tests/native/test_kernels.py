import os
import subprocess
import sys

PROGRAM = """
import sys
import numpy as np
from askwell.native import kernel

@kernel
def total(numbers):
    result = 0
    for number in numbers:
        result += number * {factor}
    return result

print(total(np.arange(5)), "numba" in sys.modules)
"""


def test_a_kernel_is_compiled_only_when_the_cache_lacks_it_whole(tmp_path):
    def run(factor, cache=tmp_path):
        program, environment = PROGRAM.format(factor=factor), os.environ | {"ASKWELL_CACHE": str(cache)}
        done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
        return *done.stdout.split(), "compiling" in done.stderr

    assert run(1) == ("10", "True", True)
    assert run(1) == ("10", "False", False)
    (stored,) = (tmp_path / "kernels").iterdir()
    stored.write_bytes(stored.read_bytes()[:-9])
    assert run(1) == ("10", "True", True)
    assert run(2) == ("20", "True", True)
    assert run(1, cache=stored / "cannot be made") == ("10", "True", True)
