# Compiles SIMD sources once per instruction set and adds every copy to `target`.
# cpu/common/instruction_set.hpp chooses among the copies at run time.
#
# No -m flag is passed. Highway switches the instruction set on by pragma, for the code between
# HWY_BEFORE_NAMESPACE() and HWY_AFTER_NAMESPACE() alone, so an inline function from any other
# header stays portable whichever copy of it the linker keeps.
#
# Sources that follow the word AVX512 also get a copy for that.
function(puzzlebench_simd_sources target name)
  cmake_parse_arguments(PARSE_ARGV 2 sources "" "" AVX512)
  # Before g++ 12.3 Highway prefers a one-lane fallback to its emulated vectors, and one lane
  # cannot shuffle bytes. The tests check every copy against the reference.
  set(portable_definitions HWY_BROKEN_EMU128=0)
  set(sse4_definitions "HWY_BASELINE_TARGETS=(HWY_SSE4|HWY_EMU128|HWY_SCALAR)")
  set(avx2_definitions "HWY_BASELINE_TARGETS=(HWY_AVX2|HWY_EMU128|HWY_SCALAR)")
  set(avx512_definitions HWY_WANT_AVX3_DL "HWY_BASELINE_TARGETS=(HWY_AVX3_DL|HWY_EMU128|HWY_SCALAR)")

  set(instruction_sets portable)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND instruction_sets sse4 avx2)
    if(sources_AVX512)
      list(APPEND instruction_sets avx512)
    endif()
  endif()

  foreach(isa IN LISTS instruction_sets)
    add_library(${target}_${name}_${isa} OBJECT ${sources_AVX512})
    if(NOT isa STREQUAL avx512)
      target_sources(${target}_${name}_${isa} PRIVATE ${sources_UNPARSED_ARGUMENTS})
    endif()
    target_compile_definitions(${target}_${name}_${isa} PRIVATE PUZZLEBENCH_ISA=${isa} ${${isa}_definitions})
    target_link_libraries(${target}_${name}_${isa} PRIVATE puzzlebench::kernels headers::highway)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${name}_${isa}>)
  endforeach()
endfunction()
