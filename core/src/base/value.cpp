#include "varsieve/value.hpp"

#include <cmath>

#include "base/constants.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

[[noreturn]] void refuse(const Value& value, std::string_view expected) {
  const Value::Variant& data = value.variant();
  std::string found = "a list";
  if (value.is_null()) found = "nothing";
  if (const auto* flag = std::get_if<bool>(&data)) found = *flag ? "true" : "false";
  if (const auto* count = std::get_if<std::int64_t>(&data)) found = concat(*count);
  if (const auto* number = std::get_if<double>(&data)) found = shortest(*number);
  if (const auto* text = std::get_if<std::string>(&data)) found = quote(*text);
  if (std::holds_alternative<Record>(data)) found = "named fields";
  throw InputError(concat("expected ", expected, ", but found ", found, "."));
}

List columns_of(const SparseMatrix& matrix) {
  List columns;
  for (std::size_t j = 0; j + 1 < matrix.starts.size(); ++j) {
    Record cells;
    for (int i = matrix.starts[j]; i < matrix.starts[j + 1]; ++i) {
      cells.push_back({matrix.row_names[matrix.rows[i]], matrix.values[i]});
    }
    columns.emplace_back(std::move(cells));
  }
  return columns;
}

template <class T>
const T& exactly(const Value& value, std::string_view expected) {
  const T* held = std::get_if<T>(&value.variant());
  if (held == nullptr) refuse(value, expected);
  return *held;
}

}  // namespace

Value::Value() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(bool flag) : data_(flag) {}
Value::Value(double number) : data_(number) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::vector<double> numbers) : data_(std::move(numbers)) {}
Value::Value(std::vector<std::string> texts) : data_(std::move(texts)) {}
Value::Value(List list) : data_(std::move(list)) {}
Value::Value(Record record) : data_(std::move(record)) {}
Value::Value(Table table) : data_(std::move(table)) {}
Value::Value(SparseMatrix matrix) : data_(std::move(matrix)) {}

bool Value::flag() const {
  return exactly<bool>(*this, "true or false");
}

std::int64_t Value::integer() const {
  constexpr double largest_exact = 0x1p53;
  const auto* number = std::get_if<double>(&data_);
  if (number != nullptr && *number == std::trunc(*number) && std::abs(*number) <= largest_exact) {
    return static_cast<std::int64_t>(*number);
  }
  return exactly<std::int64_t>(*this, "a whole number");
}

double Value::number() const {
  if (is_null()) return not_a_number;
  if (const auto* count = std::get_if<std::int64_t>(&data_)) return static_cast<double>(*count);
  if (const auto* text = std::get_if<std::string>(&data_)) {
    if (*text == "Inf") return infinity;
    if (*text == "-Inf") return -infinity;
  }
  return exactly<double>(*this, "a number");
}

const std::string& Value::text() const {
  return exactly<std::string>(*this, "text");
}

std::vector<double> Value::numbers() const {
  if (const auto* all = std::get_if<std::vector<double>>(&data_)) return *all;
  std::vector<double> out;
  for (const Value& item : items()) out.push_back(item.number());
  return out;
}

std::vector<std::string> Value::texts() const {
  std::vector<std::string> out;
  for (const Value& item : items()) out.push_back(item.text());
  return out;
}

List Value::items() const {
  if (is_null()) return {};
  if (const auto* list = std::get_if<List>(&data_)) return *list;
  if (const auto* all = std::get_if<std::vector<double>>(&data_)) return {all->begin(), all->end()};
  if (const auto* all = std::get_if<std::vector<std::string>>(&data_)) {
    return {all->begin(), all->end()};
  }
  if (const auto* matrix = std::get_if<SparseMatrix>(&data_)) return columns_of(*matrix);
  const auto* table = std::get_if<Table>(&data_);
  if (table == nullptr) return {*this};
  List records;
  for (const List& row : table->rows) {
    Record fields;
    for (std::size_t j = 0; j < row.size(); ++j) fields.push_back({table->columns[j], row[j]});
    records.emplace_back(std::move(fields));
  }
  return records;
}

const Record& Value::record() const {
  return exactly<Record>(*this, "named fields");
}

const Value& Value::operator[](std::string_view name) const {
  for (const Field& field : record()) {
    if (field.name == name) return field.value;
  }
  throw InputError(concat("the field ", quote(name), " is missing."));
}

}  // namespace varsieve
