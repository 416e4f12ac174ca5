# A script that every build runs, so that the recorded commit is never stale. It rewrites OUTPUT
# only when its contents change.
set(COMMIT unknown)
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                  WORKING_DIRECTORY "${SOURCE}" RESULT_VARIABLE failed OUTPUT_VARIABLE described
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT failed)
    set(COMMIT ${described})
  endif()
endif()
configure_file("${SOURCE}/bench/common/build_info.cpp.in" "${OUTPUT}" @ONLY)
