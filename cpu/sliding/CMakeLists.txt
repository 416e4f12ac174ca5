target_sources(puzzlebench_cpu PRIVATE
  answers.cpp
  attempt.cpp
  board.cpp
  fast.cpp
  frame.cpp
  generate.cpp
  read_boards.cpp
  reference.cpp
  solve.cpp
  tier_choice.cpp
  tile_rows.cpp
  verify.cpp
  anytime/anytime.cpp
  anytime/beam.cpp
  anytime/distance_guide.cpp
  anytime/shortener.cpp
  device/lane_tree.cpp
  device/rounds.cpp
  search/conflicts.cpp
  search/deepening.cpp
  tables/build.cpp
  tables/cache.cpp
  tables/catalogue.cpp
  tables/cohorts.cpp
  tables/layout.cpp
  tables/library.cpp
  tables/orders.cpp
  tables/pruner.cpp
  tables/tiers.cpp)

puzzlebench_simd_sources(puzzlebench_cpu sliding search/pattern_kernel.cpp)
