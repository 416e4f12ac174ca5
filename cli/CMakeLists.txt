add_library(puzzlebench_harness STATIC
  backends.cpp
  brainvita.cpp
  command.cpp
  compare.cpp
  datasets.cpp
  documents.cpp
  game_commands.cpp
  harness.cpp
  history.cpp
  list.cpp
  manual.cpp
  output.cpp
  profile.cpp
  program.cpp
  report.cpp
  results_table.cpp
  run.cpp
  run_choice.cpp
  selftest.cpp
  sliding.cpp
  solver_host.cpp
  terminal.cpp)
add_library(puzzlebench::harness ALIAS puzzlebench_harness)
puzzlebench_cold_code(puzzlebench_harness)
target_link_libraries(puzzlebench_harness
  PUBLIC puzzlebench::bench nlohmann_json::nlohmann_json
  PRIVATE fmt::fmt $<BUILD_INTERFACE:CLI11::CLI11>)

add_executable(puzzlebench main.cpp)
target_link_libraries(puzzlebench PRIVATE puzzlebench::harness)

# MPI takes a while to start, so it has a program of its own.
if(PUZZLEBENCH_MPI AND MPI_CXX_FOUND)
  add_library(puzzlebench_mpi_main OBJECT mpi/main.cpp mpi/mpi_team.cpp)
  target_link_libraries(puzzlebench_mpi_main PUBLIC puzzlebench::harness MPI::MPI_CXX)
  puzzlebench_cold_code(puzzlebench_mpi_main)
  add_executable(puzzlebench-mpi)
  target_link_libraries(puzzlebench-mpi PRIVATE puzzlebench_mpi_main)
endif()

# To leave room for the installed path, CMake would pad a built program's library path with empty
# entries. Each of those means the current folder, from which no library should be loaded.
foreach(program puzzlebench puzzlebench-mpi)
  if(TARGET ${program})
    set_target_properties(${program} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
endforeach()
