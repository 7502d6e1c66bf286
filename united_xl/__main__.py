"""`python -m united_xl` is the command `united-xl`."""

from united_xl.cli import main

if __name__ == "__main__":
    main()
