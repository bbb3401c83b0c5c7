#include "io/model_file.hpp"

#include "base/text.hpp"
#include "io/json.hpp"
#include "varsieve/error.hpp"

namespace varsieve::io {

Model read_model(const std::string& path) {
  std::ifstream file = open_json(path);
  try {
    return Model::from_value(parse_json(file));
  } catch (const InputError& error) {
    throw InputError(concat(printable(path), ": ", error.what(),
                            " The first file must be one that varsieve select --save wrote."));
  }
}

}  // namespace varsieve::io
