"""`python -m functional_parsers`."""

from .cli import main

if __name__ == "__main__":
    main()
