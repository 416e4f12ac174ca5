cmake_minimum_required(VERSION 3.25)
project(shortest LANGUAGES CXX)

set(PUZZLEBENCH_URL "" CACHE STRING "A git URL to fetch puzzlebench from, if it is not installed")
if(PUZZLEBENCH_URL)
  include(FetchContent)
  FetchContent_Declare(puzzlebench GIT_REPOSITORY ${PUZZLEBENCH_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(puzzlebench)
else()
  find_package(puzzlebench 0.1 REQUIRED)
endif()

add_executable(shortest shortest.cpp)
target_link_libraries(shortest PRIVATE puzzlebench::cpu)
