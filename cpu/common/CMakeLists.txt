target_sources(puzzlebench_cpu PRIVATE
  available_memory.cpp
  backend.cpp
  control.cpp
  csv.cpp
  descriptor.cpp
  files.cpp
  instruction_set.cpp
  interrupt.cpp
  open_device.cpp
  page_buffer.cpp
  strings.cpp
  text_file.cpp
  text_stream.cpp
  thread_pool.cpp
  units.cpp
  user_folder.cpp
  words.cpp)
