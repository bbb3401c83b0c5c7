// Reads arbitrary bytes as a saved model. One that is accepted must predict, and must save to a
// form that reads back the same. Any other outcome but an InputError is a failure.

#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "io/json.hpp"
#include "varsieve/varsieve.hpp"

namespace {

using namespace varsieve;

Model read(const std::string& text) {
  std::istringstream stream(text);
  return Model::from_value(io::parse_json(stream));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  Model model;
  try {
    model = read({bytes, bytes + size});
    Dataset data;
    for (const Variable& variable : model.variables) {
      data.columns.push_back(variable.is_factor()
                                 ? Column::text(variable.column, {variable.levels[1], "new", ""})
                                 : Column::numbers(variable.column, {2, 0, -1e300}));
    }
    const std::size_t responses = 1 + model.further.size();
    if (predict(model, data).values.size() != responses * data.rows()) std::abort();
  } catch (const InputError&) {
    return 0;
  }
  const std::string saved = io::to_json(model.to_value());
  if (io::to_json(read(saved).to_value()) != saved) std::abort();
  return 0;
}
