"""How things are put into words, the same in the window, the terminal and exports."""
