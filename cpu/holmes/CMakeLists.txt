target_sources(puzzlebench_cpu PRIVATE
  claims.cpp
  endgame.cpp
  formats.cpp
  generate.cpp
  linear.cpp
  reference.cpp
  solve.cpp)
