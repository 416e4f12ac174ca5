target_sources(puzzlebench_cpu PRIVATE
  answers.cpp
  board_search.cpp
  generate.cpp
  board_rows.cpp
  read_boards.cpp
  solve.cpp
  tier_choice.cpp
  tier_climb.cpp
  tile_rows.cpp
  verify.cpp
  anytime/anytime.cpp
  anytime/beam.cpp
  anytime/line_by_line.cpp
  anytime/shortener.cpp
  core/board.cpp
  core/frame.cpp
  device/lane_tree.cpp
  device/limits.cpp
  device/rounds.cpp
  ranking/features.cpp
  ranking/learned_guide.cpp
  search/conflicts.cpp
  search/deepening.cpp
  search/reference.cpp
  tables/build.cpp
  tables/cache.cpp
  tables/catalogue.cpp
  tables/cohorts.cpp
  tables/layout.cpp
  tables/library.cpp
  tables/orders.cpp
  tables/pruner.cpp
  tables/tiers.cpp)

puzzlebench_simd_sources(puzzlebench_cpu sliding AVX512 search/pattern_kernel.cpp)
