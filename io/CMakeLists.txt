find_package(FastFloat REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(varsieve_io STATIC ${sources})
compile_by_folder(varsieve_io)
target_include_directories(varsieve_io PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(varsieve_io SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(
  varsieve_io
  PUBLIC varsieve
  PRIVATE FastFloat::fast_float Iconv::Iconv nlohmann_json::nlohmann_json ZLIB::ZLIB
          ${UTF8PROC_LIBRARY})
