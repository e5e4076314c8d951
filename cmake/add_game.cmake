# puck_add_game() is defined here.
