# Options for every target in this directory and below. They do not reach projects that link one.
function(puzzlebench_cxx_options)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${ARGN}>")
endfunction()

puzzlebench_cxx_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                        -Wnon-virtual-dtor -Wold-style-cast)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  puzzlebench_cxx_options(-Wno-restrict) # It fires falsely inside std::string.
endif()
if(PUZZLEBENCH_WERROR)
  puzzlebench_cxx_options(-Werror)
endif()

# Under the sanitizers, code that is not hot takes far longer to optimise than to run.
function(puzzlebench_cold_code target)
  if(PUZZLEBENCH_SANITIZE)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

set(PUZZLEBENCH_SANITIZER_FLAGS "")
if(PUZZLEBENCH_SANITIZE)
  set(PUZZLEBENCH_SANITIZER_FLAGS -fsanitize=address,undefined -fno-sanitize-recover=all
                                  -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  puzzlebench_cxx_options(${PUZZLEBENCH_SANITIZER_FLAGS})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    puzzlebench_cxx_options(-Wno-maybe-uninitialized) # The sanitizers make it fire inside <regex>.
  endif()
  add_link_options(-fsanitize=address,undefined)
endif()
