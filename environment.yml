# What the build needs, from conda-forge. docs/installing.md has the commands.
name: puzzlebench
channels:
  - conda-forge
dependencies:
  - benchmark
  - cccl
  - cli11
  - cmake
  - curl
  - cxx-compiler
  - fmt
  - gmock
  - gtest
  - libboost-headers
  - libhwy
  - libsqlite
  - ninja
  - nlohmann_json
  - rapidcheck
  - tbb-devel
  - tomlplusplus
  - xxhash
  - zstd
