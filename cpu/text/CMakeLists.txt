target_sources(puzzlebench_cpu PRIVATE
  csv.cpp
  sections.cpp
  text_file.cpp
  text_stream.cpp
  words.cpp)
