# Libraries that are linked statically where the system has them so, since each shared one adds to
# the start-up time of every process. The installed package reads this file too.
function(puzzlebench_archive name library header)
  if(TARGET archives::${name})
    return()
  endif()
  find_path(PUZZLEBENCH_${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(PUZZLEBENCH_${name}_LIBRARY NAMES lib${library}.a ${library} NAMES_PER_DIR REQUIRED)
  add_library(archives::${name} UNKNOWN IMPORTED)
  set_target_properties(archives::${name} PROPERTIES IMPORTED_LOCATION ${PUZZLEBENCH_${name}_LIBRARY})
  target_include_directories(archives::${name} INTERFACE ${PUZZLEBENCH_${name}_INCLUDE_DIR})
  target_link_libraries(archives::${name} INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endfunction()

puzzlebench_archive(sqlite sqlite3 sqlite3.h)
puzzlebench_archive(zstd zstd zstd.h)
