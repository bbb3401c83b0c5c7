#include "io/model_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/text.hpp"
#include "io/json.hpp"
#include "varsieve/error.hpp"

namespace varsieve::io {

Model read_model(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || (file.peek(), file.bad())) {
    throw InputError(concat("Cannot read ", quote(path), ": ", std::strerror(errno), "."));
  }
  try {
    return Model::from_value(parse_json(file));
  } catch (const InputError& error) {
    throw InputError(concat(printable(path), ": ", error.what(),
                            " The first file must be one that varsieve select --save wrote."));
  }
}

}  // namespace varsieve::io
