"""What the season's table rests on, besides the matches: its rule, its dates and final places."""
