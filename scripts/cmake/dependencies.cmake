# Finds every dependency, and generates the OpenGL loader as the target `glad`.
find_package(CLI11 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(spdlog REQUIRED)
find_package(ZLIB REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
if(WILSONCG_MPI)
  find_package(MPI 3.0 COMPONENTS C)
endif()

# The first Python on the PATH is often not the one that the system's glad was installed for.
find_program(PATH_PYTHON python3)
foreach(python IN ITEMS ${PATH_PYTHON} /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import glad.generator.c" RESULT_VARIABLE failed
                  OUTPUT_QUIET ERROR_QUIET)
  if(NOT failed)
    set(glad_python ${python})
    break()
  endif()
endforeach()
if(NOT glad_python)
  message(FATAL_ERROR "glad 2 was not found: install python3-glad, or glad2 from pip")
endif()

set(glad_dir ${PROJECT_BINARY_DIR}/glad)
set(glad_extensions
    GL_ARB_buffer_storage GL_ATI_meminfo GL_NVX_gpu_memory_info
    EGL_EXT_device_base EGL_EXT_device_enumeration EGL_EXT_device_query
    EGL_EXT_platform_base EGL_EXT_platform_device)
list(JOIN glad_extensions "," glad_extensions)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/src/egl.c
  COMMAND ${glad_python} -m glad --quiet --reproducible --out-path ${glad_dir}
          --api gl:core=4.3,egl=1.5 --extensions ${glad_extensions} c --loader
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(glad STATIC ${glad_dir}/src/gl.c ${glad_dir}/src/egl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)
target_compile_definitions(glad PUBLIC EGL_NO_X11)
target_link_libraries(glad PUBLIC ${CMAKE_DL_LIBS})
