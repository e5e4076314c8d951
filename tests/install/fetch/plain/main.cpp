// A program with none of Puck's CMake functions, which needs the image plugin.

#include <puck/formats/image.hpp>

int main() {
    return puck::Image::from_file("player.svg").width() > 0 ? 0 : 1;
}
