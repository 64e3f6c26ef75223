# All that wilsoncg needs, without root; see docs/installing.md.
name: wilsoncg
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - c-compiler
  - binutils
  - sysroot_linux-64 >=2.28
  - cmake >=3.22
  - ninja
  - cli11
  - eigen >=3.4
  - fmt
  - glfw >=3.3
  - glm
  - libegl-devel
  - libgl-devel
  - mesalib
  - mpich
  - nlohmann_json
  - spdlog >=1.14
  - zlib
  # For the Python package.
  - python >=3.10
  - numpy
  - pip
  - pybind11
  - scikit-build-core
  # For the tests.
  - ccache
  - gmock
  - gtest
  - matplotlib-base
  - pytest
  - rapidcheck
