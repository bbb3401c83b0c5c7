# The extension module. pip builds it, with the requirements in pyproject.toml.
cmake_minimum_required(VERSION 3.22)
project(varsieve_python LANGUAGES CXX)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# Boost comes from the build requirement, whatever the system has.
execute_process(
  COMMAND ${Python_EXECUTABLE} -c "import libboost_headers as b; print(b.__path__[0], end='')"
  OUTPUT_VARIABLE boost_package COMMAND_ERROR_IS_FATAL ANY)
set(BOOST_MATH_INCLUDE_DIR ${boost_package}/include)
set(VARSIEVE_CLI OFF)
# EXCLUDE_FROM_ALL also keeps the core's headers and archive out of the wheel.
add_subdirectory(.. varsieve EXCLUDE_FROM_ALL)

set(CMAKE_CXX_STANDARD 20)
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${sources})
compile_by_folder(_core)
target_compile_options(_core PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
target_link_libraries(_core PRIVATE varsieve)
install(TARGETS _core LIBRARY DESTINATION varsieve)
