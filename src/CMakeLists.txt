add_folder(core STATIC core spdlog::spdlog)
target_compile_definitions(core PRIVATE WILSONCG_VERSION="${PROJECT_VERSION}")

# Only the program links MPI, so the library cannot clash with the MPI of a program that uses it.
add_unit(no_session STATIC core/mpi/absent.cpp)
target_link_libraries(no_session PUBLIC core)
if(WILSONCG_MPI AND MPI_FOUND)
  add_unit(session STATIC "core/mpi/file.cpp;core/mpi/session.cpp")
  target_link_libraries(session PUBLIC core PRIVATE MPI::MPI_C)
  target_compile_definitions(session PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
else()
  add_library(session ALIAS no_session)
endif()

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
target_include_directories(gl SYSTEM PUBLIC ${OPENGL_HEADERS} ${EGL_HEADERS})
target_link_libraries(gl PRIVATE glfw ${CMAKE_DL_LIBS})

add_folder(lattice STATIC lattice core)
add_folder(io STATIC io lattice ZLIB::ZLIB)
add_folder(cpu STATIC cpu lattice)
# No vector crosses a function boundary, so how one would is of no concern.
target_compile_options(cpu PRIVATE -Wno-psabi -ffp-contract=fast)
add_folder(gpu STATIC gpu gl lattice)
add_folder(runtime STATIC runtime cpu gpu)
add_folder(solvers STATIC solvers lattice)
add_folder(eigen STATIC solvers/eigen solvers)
add_folder(multigrid STATIC solvers/multigrid solvers)
add_folder(rational STATIC solvers/rational core)
add_folder(gauge STATIC gauge lattice)
add_folder(fermion STATIC fermion runtime eigen multigrid gauge)
# A part of `fermion`, and a unit of its own only to keep builds short.
add_folder(overlap STATIC fermion/overlap fermion rational)
target_link_libraries(fermion PUBLIC overlap)
add_folder(hmc STATIC hmc fermion)
add_folder(measure STATIC measure fermion)
add_folder(analysis STATIC analysis measure)
add_folder(spin STATIC spin io analysis)
add_folder(ensemble STATIC ensemble io hmc analysis)
add_folder(verify STATIC verify hmc spin)

# The installed library holds all of the above, and shows its users only a header for each language.
file(GLOB library_sources CONFIGURE_DEPENDS api/*.cpp)
add_unit(wilsoncg SHARED "${library_sources}")
configure_file(api/wilsoncg.h ${PROJECT_BINARY_DIR}/include/wilsoncg/wilsoncg.h COPYONLY)
configure_file(api/wilsoncg_c.h ${PROJECT_BINARY_DIR}/include/wilsoncg/wilsoncg_c.h COPYONLY)
target_include_directories(wilsoncg INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_compile_features(wilsoncg INTERFACE cxx_std_20)
target_link_libraries(wilsoncg PRIVATE project_settings ensemble verify)
set_target_properties(wilsoncg PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT APPLE)
  target_link_options(wilsoncg PRIVATE
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/scripts/cmake/exports.map)
endif()

add_folder(plot STATIC cli/plot core)
add_folder(cli OBJECT cli plot ensemble verify CLI11::CLI11)
# Nothing here is hot, and CLI11 and JSON are slow to optimise.
target_compile_options(cli PRIVATE $<$<CONFIG:Release>:-O1>)
add_executable(program)
target_link_libraries(program PRIVATE cli session)
set_target_properties(program PROPERTIES OUTPUT_NAME wilsoncg)
