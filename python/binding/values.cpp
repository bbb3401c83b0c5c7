#include "values.hpp"

#include <nanobind/ndarray.h>

#include "varsieve/error.hpp"

namespace varsieve::python {
namespace {

using Numbers = nb::ndarray<nb::numpy, const double, nb::ndim<1>, nb::c_contig>;

template <class Number>
nb::object to_array(const std::vector<Number>& numbers) {
  // An array without an owner is copied when it is cast.
  using Array = nb::ndarray<nb::numpy, Number, nb::ndim<1>>;
  return Array(const_cast<Number*>(numbers.data()), {numbers.size()}).cast(nb::rv_policy::copy);
}

nb::object to_list(const List& items) {
  nb::list list;
  for (const Value& item : items) list.append(to_python(item));
  return list;
}

nb::object to_list(const std::vector<std::string>& texts) {
  nb::list list;
  for (const std::string& text : texts) list.append(to_str(text));
  return list;
}

nb::object to_dict(const Record& fields) {
  nb::dict dict;
  for (const Field& field : fields) dict[to_str(field.name)] = to_python(field.value);
  return dict;
}

nb::object to_table(const Value& value, const Table& table) {
  nb::object records =
      nb::module_::import_("varsieve._fields").attr("Table")(to_list(value.items()));
  records.attr("columns") = to_python(table.columns);
  return records;
}

nb::object to_sparse_array(const SparseMatrix& matrix) {
  const nb::object to_scipy = nb::module_::import_("varsieve._sparse").attr("to_scipy");
  return to_scipy(matrix.row_names.size(), to_array(matrix.starts), to_array(matrix.rows),
                  to_array(matrix.values));
}

Record from_dict(const nb::dict& dict, int depth) {
  Record fields;
  fields.reserve(dict.size());
  for (const auto [key, item] : dict) {
    const std::string name = from_str(nb::str(key));
    try {
      fields.push_back({name, from_python(item, depth + 1)});
    } catch (const InputError& error) {
      if (depth > 0) throw;
      throw InputError(name + ": " + error.what());
    }
  }
  return fields;
}

}  // namespace

nb::object to_str(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal(decoded);
}

std::string from_str(nb::handle text) {
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw nb::python_error();
  return {bytes, bytes + size};
}

nb::object to_python(const Value& value) {
  const auto convert = [&]<class T>(const T& held) -> nb::object {
    if constexpr (std::is_same_v<T, std::monostate>) {
      return nb::none();
    } else if constexpr (std::is_arithmetic_v<T>) {
      return nb::cast(held);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return to_str(held);
    } else if constexpr (std::is_same_v<T, std::vector<double>>) {
      return to_array(held);
    } else if constexpr (std::is_same_v<T, Record>) {
      return to_dict(held);
    } else if constexpr (std::is_same_v<T, Table>) {
      return to_table(value, held);
    } else if constexpr (std::is_same_v<T, SparseMatrix>) {
      return to_sparse_array(held);
    } else {
      return to_list(held);
    }
  };
  return std::visit(convert, value.variant());
}

Value from_python(nb::handle object, int depth) {
  constexpr int deepest = 32;  // Far past any model, and far short of the stack.
  if (depth > deepest) throw InputError("the value is nested too deeply.");
  if (object.is_none()) return {};
  if (nb::isinstance<nb::bool_>(object)) return nb::cast<bool>(object);
  if (nb::isinstance<nb::str>(object)) return from_str(object);
  if (std::int64_t count = 0; nb::try_cast(object, count, /*convert=*/false)) return count;
  // The core words the complaint about a whole number that is too large.
  if (nb::isinstance<nb::int_>(object) || nb::isinstance<nb::float_>(object)) {
    return static_cast<double>(nb::float_(object));
  }
  if (nb::isinstance<nb::dict>(object)) return from_dict(nb::borrow<nb::dict>(object), depth);
  if (Numbers numbers; nb::try_cast(object, numbers, /*convert=*/false))
    return std::vector(numbers.data(), numbers.data() + numbers.size());
  if (nb::hasattr(object, "tolist")) return from_python(object.attr("tolist")(), depth + 1);
  if (!nb::isinstance<nb::iterable>(object)) {
    throw InputError("expected numbers or text, but found " + from_str(nb::repr(object)) + ".");
  }
  List items;
  for (const nb::handle item : object) items.push_back(from_python(item, depth + 1));
  return items;
}

}  // namespace varsieve::python
