add_library(puzzlebench_cli STATIC
  backends.cpp
  brainvita.cpp
  brainvita_flags.cpp
  brainvita_levels.cpp
  brainvita_solutions.cpp
  command.cpp
  compare.cpp
  datasets.cpp
  holmes.cpp
  list.cpp
  manual.cpp
  output.cpp
  program.cpp
  report.cpp
  results_table.cpp
  run.cpp
  samegame.cpp
  samegame_picture.cpp
  selftest.cpp
  sliding.cpp
  sliding_tables.cpp
  solver_flags.cpp
  terminal.cpp
  twice_largest.cpp
  verdicts.cpp
  zuma.cpp)
add_library(puzzlebench::cli ALIAS puzzlebench_cli)
target_link_libraries(puzzlebench_cli
  PUBLIC puzzlebench::bench
  PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

add_executable(puzzlebench main.cpp)
target_link_libraries(puzzlebench PRIVATE puzzlebench::cli)

# MPI takes a while to start, so it has a program of its own.
if(PUZZLEBENCH_MPI AND MPI_CXX_FOUND)
  add_library(puzzlebench_mpi_main OBJECT mpi/main.cpp mpi/mpi_team.cpp)
  target_link_libraries(puzzlebench_mpi_main PUBLIC puzzlebench::cli MPI::MPI_CXX)
  add_executable(puzzlebench-mpi)
  target_link_libraries(puzzlebench-mpi PRIVATE puzzlebench_mpi_main)
endif()
