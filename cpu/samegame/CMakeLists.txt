target_sources(puzzlebench_cpu PRIVATE
  anytime.cpp
  climb.cpp
  formats.cpp
  hints.cpp
  methods.cpp
  on_device.cpp
  picture.cpp
  read_boards.cpp
  read_grid.cpp
  rollouts.cpp
  schedule.cpp
  searches.cpp
  solve.cpp
  verify.cpp
  bitboard/network.cpp
  bitboard/planes.cpp
  core/board.cpp
  fast/plain_player.cpp)

puzzlebench_simd_sources(puzzlebench_cpu samegame
  bitboard/monte_carlo_kernel.cpp
  fast/player_kernel.cpp
  AVX512 bitboard/beam_kernel.cpp bitboard/estimate_kernel.cpp bitboard/rollout_kernel.cpp)
