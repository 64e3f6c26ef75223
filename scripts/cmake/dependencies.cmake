# Finds every dependency.
find_package(CLI11 REQUIRED)
# Asking for 3.4 would turn down 5.
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(spdlog REQUIRED)
find_package(ZLIB REQUIRED)
# Only the headers: the libraries are loaded at run time.
find_path(OPENGL_HEADERS GL/glcorearb.h REQUIRED)
find_path(EGL_HEADERS EGL/egl.h REQUIRED)
if(WILSONCG_MPI)
  find_package(MPI 3.0 COMPONENTS C)
endif()
