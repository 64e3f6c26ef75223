add_folder(core STATIC core spdlog::spdlog)
target_compile_definitions(core PRIVATE WILSONCG_VERSION="${PROJECT_VERSION}")
add_folder(lattice STATIC lattice core)
add_folder(io STATIC io lattice ZLIB::ZLIB)

add_folder(cli OBJECT cli io CLI11::CLI11)
add_executable(program)
target_link_libraries(program PRIVATE cli)
set_target_properties(program PROPERTIES OUTPUT_NAME wilsoncg)
