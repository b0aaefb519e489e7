#!/usr/bin/env python
from config.cli import manage

if __name__ == "__main__":
    manage()
