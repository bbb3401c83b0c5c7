#pragma once

#include <filesystem>
#include <fstream>

#include "io/json.hpp"
#include "io/table_reader.hpp"

namespace varsieve::testing {

inline std::filesystem::path project_path(const std::string& relative) {
  return std::filesystem::path(VARSIEVE_SOURCE_DIR) / relative;
}

inline Dataset load_table(const std::filesystem::path& path) {
  Job job;
  return io::read_table(path, {}, job);
}

inline Value load_json(const std::filesystem::path& path) {
  std::ifstream file(path);
  return io::parse_json(file);
}

}  // namespace varsieve::testing
