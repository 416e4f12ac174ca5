target_sources(puzzlebench_cpu PRIVATE
  formats.cpp
  generate.cpp
  read_puzzles.cpp
  reference.cpp
  rules.cpp
  search.cpp
  solve.cpp)
