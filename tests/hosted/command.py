"""The `webmcp` command with few rounds of password hashing, as the tests sign up about a hundred people."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from webmcp_workbench.cli import main

if __name__ == "__main__":
    PBKDF2PasswordHasher.iterations = 1000
    main()
