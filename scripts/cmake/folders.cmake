add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
  -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
  $<$<BOOL:${WILSONCG_WERROR}>:-Werror>)

# The settings that all of the project's own code shares.
add_library(project_settings INTERFACE)
target_include_directories(project_settings INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(project_settings INTERFACE EIGEN_DONT_PARALLELIZE)
target_compile_options(project_settings INTERFACE
  # Complex products need no rescue of infinities, which would double their cost.
  $<$<CXX_COMPILER_ID:GNU>:-fcx-fortran-rules>)
target_link_libraries(project_settings INTERFACE
  warnings Eigen3::Eigen fmt::fmt glm::glm nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # At -O3 it sees overlapping copies inside "text" + std::string, where there are none.
  target_compile_options(warnings INTERFACE -Wno-restrict)
endif()

if(WILSONCG_SANITIZE OR WILSONCG_FUZZ)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(project_settings INTERFACE ${sanitizers})
  target_link_options(project_settings INTERFACE ${sanitizers})
  target_compile_definitions(project_settings INTERFACE _GLIBCXX_ASSERTIONS)
endif()

# Makes a target of the given library TYPE from SOURCES, a list.
function(add_unit target type sources)
  add_library(${target} ${type} ${sources})
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${WILSONCG_UNITY} UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include): a unity unit")
endfunction()

# The same from the .cpp files in FOLDER.
function(add_folder target type folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_unit(${target} ${type} "${sources}")
  target_link_libraries(${target} PUBLIC project_settings ${ARGN})
endfunction()
