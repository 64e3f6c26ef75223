# scripts/fuzz builds and runs these.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "WILSONCG_FUZZ needs clang: add -DCMAKE_CXX_COMPILER=clang++")
endif()

target_compile_options(project_settings INTERFACE -fsanitize=fuzzer-no-link)
target_link_options(project_settings INTERFACE -fsanitize=fuzzer-no-link)

# Makes fuzz_NAME, which reads the inputs that the function `recogniser` accepts.
function(add_fuzzer name source recogniser)
  add_executable(fuzz_${name} ${source})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(fuzz_${name} PRIVATE WILSONCG_RECOGNISER=${recogniser})
  target_link_libraries(fuzz_${name} PRIVATE io)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

add_fuzzer(nersc gauge_fuzzer.cpp is_nersc)
add_fuzzer(lime gauge_fuzzer.cpp is_lime)
add_fuzzer(milc gauge_fuzzer.cpp is_milc)
add_fuzzer(openqcd gauge_fuzzer.cpp is_openqcd)
add_fuzzer(npy_gauge gauge_fuzzer.cpp is_npy)
add_fuzzer(quarks quark_fuzzer.cpp is_lime)
add_fuzzer(npy quark_fuzzer.cpp is_npy)

add_executable(write_seeds write_seeds.cpp)
target_link_libraries(write_seeds PRIVATE io)
