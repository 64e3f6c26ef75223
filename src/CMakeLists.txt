add_folder(core STATIC core spdlog::spdlog)
target_compile_definitions(core PRIVATE WILSONCG_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl)
set(embed_script ${PROJECT_SOURCE_DIR}/scripts/cmake/embed_shaders.cmake)
add_custom_command(
  OUTPUT embedded_shaders.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=embedded_shaders.cpp
          -P ${embed_script}
  DEPENDS ${shaders} ${embed_script}
  COMMENT "Embedding the shaders"
  VERBATIM)
add_folder(gl STATIC gl core)
target_sources(gl PRIVATE embedded_shaders.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded_shaders.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(gl PRIVATE glad glfw)

add_folder(lattice STATIC lattice core)
add_folder(io STATIC io lattice ZLIB::ZLIB)
add_folder(cpu STATIC cpu lattice)
# No vector crosses a function boundary, so how one would is of no concern.
target_compile_options(cpu PRIVATE -Wno-psabi -ffp-contract=fast)
add_folder(gpu STATIC gpu gl lattice)
add_folder(solvers STATIC solvers lattice)
add_folder(measure STATIC measure cpu solvers)
add_folder(update STATIC update io gpu measure)
add_folder(spin STATIC spin io gpu measure)
add_folder(api STATIC api io gpu measure)

add_folder(cli OBJECT cli api update spin CLI11::CLI11)
add_executable(program)
target_link_libraries(program PRIVATE cli)
set_target_properties(program PROPERTIES OUTPUT_NAME wilsoncg)
