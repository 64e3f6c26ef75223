cmake_minimum_required(VERSION 3.16)
project(wilsoncg_examples LANGUAGES CXX)

find_package(wilsoncg 0.1 REQUIRED)
foreach(example IN ITEMS own_arrays pion)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE wilsoncg::wilsoncg)
endforeach()
