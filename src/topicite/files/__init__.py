"""The user's files: finding them, reading them within a limit, and writing them whole or not at all."""
