find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(varsieve_cli ${sources})
compile_by_folder(varsieve_cli)
set_target_properties(varsieve_cli PROPERTIES OUTPUT_NAME varsieve
                                              RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(varsieve_cli PRIVATE varsieve_io CLI11::CLI11)

install(TARGETS varsieve_cli)
