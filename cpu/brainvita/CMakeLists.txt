target_sources(puzzlebench_cpu PRIVATE
  board.cpp
  drawing.cpp
  enumerate.cpp
  generate.cpp
  on_device.cpp
  reference.cpp
  setup.cpp
  symmetry.cpp
  table.cpp
  dense/block.cpp
  dense/count_plan.cpp
  dense/dense.cpp
  dense/device_tables.cpp
  dense/inner_tables.cpp
  dense/layout.cpp
  dense/outer_tables.cpp
  dense/sweep_plan.cpp
  frontier/frontier.cpp)

puzzlebench_simd_sources(puzzlebench_cpu brainvita dense/count_kernel.cpp dense/sweep_kernel.cpp)
