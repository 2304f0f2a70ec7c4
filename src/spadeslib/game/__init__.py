"""The frozen state of a game, and a module for each step that leads from one state to the next."""
