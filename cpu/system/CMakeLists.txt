target_sources(puzzlebench_cpu PRIVATE
  descriptor.cpp
  files.cpp
  interrupt.cpp
  user_folder.cpp)
