"""`python -m cardnight`."""

from cardnight.cli import main

if __name__ == "__main__":
    main()
