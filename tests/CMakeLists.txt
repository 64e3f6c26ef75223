find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_folder(test_support STATIC support lattice GTest::gmock rapidcheck)
target_compile_definitions(test_support PUBLIC WILSONCG_CPU_CASES_ONLY=$<BOOL:${WILSONCG_SANITIZE}>)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE
  WILSONCG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WILSONCG_PROGRAM="$<TARGET_FILE:program>")

# Tests run side by side, where spinning threads would starve each other. The timings and shaders
# that they cache stay apart from the user's. Most of their time is llvmpipe compiling shaders,
# which takes half as long for narrow vectors.
set(test_environment OMP_WAIT_POLICY=passive XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache
                     LP_NATIVE_VECTOR_WIDTH=128)
add_custom_target(host_tests)

# One program for each folder, so that a driver compiles a shader once for all of its tests.
# The label `host` marks those that need no OpenGL, and `both` those that run their CPU cases alone
# in a build with sanitizers.
function(add_test_folder path label)
  cmake_path(GET path FILENAME folder)
  add_folder(${folder}_test_objects OBJECT ${path} test_support ${ARGN})
  # The tests spend their time in the library; optimising them would only slow the build.
  target_compile_options(${folder}_test_objects PRIVATE -O0)
  add_executable(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE ${folder}_test_objects GTest::gmock_main)
  add_test(NAME ${folder} COMMAND ${${folder}_launcher} $<TARGET_FILE:${folder}_tests>)
  set_tests_properties(${folder} PROPERTIES LABELS ${label} ENVIRONMENT "${test_environment}")
  if(NOT label STREQUAL gpu)
    add_dependencies(host_tests ${folder}_tests)
  endif()
endfunction()

add_executable(compile_shaders tools/compile_shaders.cpp)
target_link_libraries(compile_shaders PRIVATE gl)

add_test_folder(core host core)
add_test_folder(gl gpu gl)
add_test_folder(lattice host lattice)
add_test_folder(io host io)
add_test_folder(cpu host verify)
add_test_folder(gpu gpu verify)
add_test_folder(solvers both verify)
add_test_folder(overlap gpu verify)
add_dependencies(overlap_tests program)
add_test_folder(gauge gpu verify ensemble)
add_test_folder(hmc both verify ensemble)
add_test_folder(measure both verify ensemble)
add_test_folder(analysis host analysis)
add_test_folder(ensemble gpu ensemble)
add_test_folder(spin gpu verify)
# The library must get along with a caller's window, which needs a display.
find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
  set(api_launcher ${XVFB_RUN} --server-num=200 --auto-servernum)
endif()
add_test_folder(api gpu io fermion wilsoncg glfw)
add_test_folder(cli gpu io plot)
add_dependencies(cli_tests program)
# The longest go first.
set_tests_properties(cli hmc PROPERTIES COST 1)
add_test_folder(released gpu io)
add_dependencies(released_tests program)
add_test_folder(reference gpu)
add_dependencies(reference_tests program)
if(WILSONCG_MPI AND MPI_FOUND)
  target_compile_definitions(reference_test_objects PRIVATE WILSONCG_HAS_MPI)
  add_executable(program_without_mpi)
  target_link_libraries(program_without_mpi PRIVATE cli no_session)
  add_test_folder(mpi gpu io)
  target_compile_definitions(mpi_test_objects PRIVATE
                             WILSONCG_WITHOUT_MPI="$<TARGET_FILE:program_without_mpi>")
  add_dependencies(mpi_tests program program_without_mpi)
endif()
if(WILSONCG_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME python COMMAND Python::Interpreter -B -m pytest -p no:cacheprovider -v
                               ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES LABELS gpu COST 1 ENVIRONMENT
    "${test_environment};PYTHONPATH=${PROJECT_BINARY_DIR}/python;WILSONCG_PROGRAM=$<TARGET_FILE:program>")
endif()
