find_package(Threads REQUIRED)
find_path(BOOST_MATH_INCLUDE_DIR boost/math/distributions/fisher_f.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(varsieve STATIC ${sources})
add_library(varsieve::varsieve ALIAS varsieve)
compile_by_folder(varsieve)
set_target_properties(varsieve PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_features(varsieve PUBLIC cxx_std_20)
target_include_directories(
  varsieve
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(varsieve SYSTEM PRIVATE ${BOOST_MATH_INCLUDE_DIR})
target_link_libraries(varsieve PUBLIC Threads::Threads)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/varsieve)
write_basic_package_version_file(varsieve-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS varsieve EXPORT varsieve-targets)
install(EXPORT varsieve-targets NAMESPACE varsieve:: DESTINATION ${package_folder})
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES varsieve-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/varsieve-config-version.cmake
        DESTINATION ${package_folder})
