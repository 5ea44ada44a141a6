"""`python -m cliquedb` is the `cliquedb` command."""

from cliquedb.cli import main

if __name__ == "__main__":
    main()
