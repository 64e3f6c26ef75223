# The package lies in the build folder's python/, ready for PYTHONPATH.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.9 CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS binding/*.cpp)
add_unit(python_module MODULE "${binding_sources}")
target_link_libraries(python_module PRIVATE wilsoncg pybind11::module warnings)
# Nothing here is hot, and pybind11 is slow to optimise.
target_compile_options(python_module PRIVATE $<$<CONFIG:Release>:-O1>)
pybind11_extension(python_module)
set_target_properties(python_module PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/wilsoncg)

file(GLOB package_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     wilsoncg/*.py wilsoncg/*.pyi wilsoncg/py.typed)
foreach(file IN LISTS package_files)
  configure_file(${file} ${file} COPYONLY)
endforeach()

if(SKBUILD)
  # A wheel holds no links, so the library gets one plain name.
  set_property(TARGET wilsoncg PROPERTY VERSION)
  set_property(TARGET wilsoncg PROPERTY SOVERSION)
  set_target_properties(wilsoncg PROPERTIES OUTPUT_NAME wilsoncg_python)
  set_target_properties(python_module PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS python_module wilsoncg DESTINATION wilsoncg)
  install(TARGETS program DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
