find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(varsieve STATIC ${sources})
add_library(varsieve::varsieve ALIAS varsieve)
set_target_properties(varsieve PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(varsieve PUBLIC cxx_std_20)
target_include_directories(
  varsieve
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(varsieve PUBLIC Threads::Threads)
