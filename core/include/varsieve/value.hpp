#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace varsieve {

class Value;
struct Field;

using List = std::vector<Value>;
/// Named values, in order.
using Record = std::vector<Field>;

/// Rows of values under named columns: a list of records in JSON, a data frame in Python and R.
struct Table {
  std::vector<std::string> columns;
  std::vector<List> rows = {};
};

/// A matrix stored by columns, without its zeros. In JSON each column is a record of the rows that
/// it has; in Python and R it is a sparse matrix.
struct SparseMatrix {
  std::vector<std::string> row_names = {};
  /// Where each column starts in `rows` and `values`, and then where the last one ends.
  std::vector<int> starts = {0};
  std::vector<int> rows = {};
  std::vector<double> values = {};
};

/// Plain data, as it crosses to a front end: options going in, results and models coming out.
/// NaN, like the empty value, stands for "undefined".
class Value {
 public:
  using Variant =
      std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<double>,
                   std::vector<std::string>, List, Record, Table, SparseMatrix>;

  // Defined below, or out of line, where a `Field` is a complete type.
  Value();
  Value(bool flag);
  template <std::integral Count>
  Value(Count count);
  Value(double number);
  Value(const char* text);
  Value(std::string text);
  Value(std::vector<double> numbers);
  Value(std::vector<std::string> texts);
  Value(List list);
  Value(Record record);
  Value(Table table);
  Value(SparseMatrix matrix);
  template <class T>
  Value(const std::optional<T>& maybe);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  const Variant& variant() const { return data_; }
  bool is_null() const { return std::holds_alternative<std::monostate>(data_); }

  // The readers below accept every shape that a trip through JSON, Python or R may give a value,
  // such as 3.0 for 3, "Inf" for infinity, or one text for a list of one. They throw `InputError`
  // on any other.
  bool flag() const;
  std::int64_t integer() const;
  double number() const;
  const std::string& text() const;
  std::vector<double> numbers() const;
  std::vector<std::string> texts() const;
  /// The elements of a list, or as records the rows of a table or the columns of a matrix.
  List items() const;
  const Record& record() const;
  /// The field of a record.
  const Value& operator[](std::string_view name) const;

 private:
  Variant data_;
};

struct Field {
  std::string name;
  Value value;
};

template <std::integral Count>
Value::Value(Count count) : data_(static_cast<std::int64_t>(count)) {}

template <class T>
Value::Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

}  // namespace varsieve
