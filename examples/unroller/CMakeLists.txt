cmake_minimum_required(VERSION 3.20)
project(Unroller C CXX)

find_package(SandboxIR REQUIRED CONFIG)

add_library(Unroller OBJECT Unroller.cpp)
set_target_properties(Unroller PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(Unroller PUBLIC SandboxIR::Search)

# A MODULE takes LLVM's symbols from the program that loads it.
add_library(UnrollerPlugin MODULE Plugin.cpp)
set_target_properties(UnrollerPlugin PROPERTIES PREFIX "")
target_link_libraries(UnrollerPlugin PRIVATE Unroller)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
endif()
