add_executable(plain main.cpp)
target_link_libraries(plain PRIVATE puck::puck)
