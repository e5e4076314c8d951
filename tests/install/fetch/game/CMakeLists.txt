puck_add_game(lettering main.cpp ASSETS assets FONTS "Noto Sans Thai")
