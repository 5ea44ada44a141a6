"""`python -m benchmarks [NAME...]` runs the named benchmarks, or all of them."""

import pkgutil
import sys
from importlib import import_module

import benchmarks
from benchmarks import harness


def main() -> None:
    modules = {module.name for module in pkgutil.iter_modules(benchmarks.__path__)}
    known = sorted(modules - {"__main__", "harness"})
    chosen = sys.argv[1:] or known
    if unknown := set(chosen) - set(known):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from {', '.join(known)}.")
    print(harness.machine())
    for name in chosen:
        print(f"\n{name}")
        import_module(f"benchmarks.{name}").run()


if __name__ == "__main__":
    main()
