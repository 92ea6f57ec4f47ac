"""The functions that `askwell` exports. They take what users have (paths, text, arrays) and default to Battleship."""
