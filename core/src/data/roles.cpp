#include "data/roles.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

class RoleReader {
 public:
  RoleReader(const ColumnIndex& index, const Options& options, const Job& job, Roles& roles)
      : index_(index), options_(options), job_(job), roles_(roles) {}

  void read() {
    if (options_.weights) roles_.weights = index_.require(*options_.weights, "to use as weights");
    if (roles_.weights && roles_.columns[*roles_.weights].response) {
      throw InputError("The response cannot also be the column of weights.");
    }
    if (options_.groups) roles_.groups = index_.require(*options_.groups, "to group rows by");
    if (roles_.groups && roles_.columns[*roles_.groups].response)
      throw InputError("The response cannot also be the column of groups.");
    for (const std::string& name : options_.log) {
      const int column = index_.require(name, "to take the logarithm of");
      if (column == roles_.weights) refuse(column, "log");
      roles_.columns[column].logged = true;
    }
    for (const std::string& name : options_.categorical) {
      predictor(index_.require(name, "to treat as categorical"), "categorical").categorical = true;
    }
    for (const std::string& name : options_.interaction) {
      const std::optional<Roles::Pair> pair = find_product(name);
      if (!pair) refuse_product(name);
      add_product(*pair, "interaction");
    }
    for (const std::string& name : options_.square) {
      const int column = index_.require(name, "to square");
      add_product({column, column}, "square");
    }
    for (const std::string& name : options_.ignore) ignore(name);
    for (const std::string& name : options_.keep) keep(name);
  }

 private:
  [[noreturn]] void refuse(int column, std::string_view option) const {
    throw InputError(concat(quote(index_.name(column)), " is the ",
                            roles_.columns[column].response ? "response"
                            : column == roles_.weights      ? "column of weights"
                                                            : "column of groups",
                            ", so ", job_.option(option, index_.name(column)),
                            " cannot apply to it."));
  }

  [[noreturn]] void refuse_product(std::string_view name) const {
    const std::size_t colon = name.find(':');
    if (colon != std::string_view::npos && colon == name.rfind(':')) {
      for (const std::string_view part : {name.substr(0, colon), name.substr(colon + 1)}) {
        index_.require(part, concat("for the interaction ", quote(name)));
      }
    }
    throw InputError(concat(quote(name), " is not an interaction. Write two columns as A:B."));
  }

  Roles::OfColumn& predictor(int column, std::string_view option) {
    if (!roles_.is_predictor(column)) refuse(column, option);
    return roles_.columns[column];
  }

  /// A column, by its own name or by the name that it has once logged.
  std::optional<int> find_variable(std::string_view name) const {
    if (const auto column = index_.find(name)) return column;
    if (!name.starts_with("log(") || !name.ends_with(")")) return {};
    const auto column = index_.find(name.substr(4, name.size() - 5));
    return column && roles_.columns[*column].logged ? column : std::nullopt;
  }

  /// Names may hold colons themselves, so every split is tried.
  std::optional<Roles::Pair> find_product(std::string_view name) const {
    for (auto at = name.find(':'); at != std::string_view::npos; at = name.find(':', at + 1)) {
      const auto a = find_variable(name.substr(0, at));
      const auto b = find_variable(name.substr(at + 1));
      if (a && b) return std::minmax(*a, *b);
    }
    if (!name.ends_with("^2")) return {};
    const auto column = find_variable(name.substr(0, name.size() - 2));
    return column ? std::optional(Roles::Pair{*column, *column}) : std::nullopt;
  }

  void add_product(Roles::Pair pair, std::string_view option) {
    predictor(pair.first, option).multiplied = true;
    predictor(pair.second, option).multiplied = true;
    roles_.products.push_back(pair);
  }

  void ignore(const std::string& name) {
    std::vector<int> columns = index_.find_all(name);  // A way past columns that share a name.
    if (columns.empty()) {
      if (const auto column = find_variable(name)) {
        columns = {*column};
      } else if (const auto pair = find_product(name)) {
        roles_.ignored_products.push_back(*pair);
      } else {
        index_.require(name, "to ignore");
      }
    }
    for (const int column : columns) predictor(column, "ignore").ignored = true;
  }

  void keep(const std::string& name) {
    bool ignored = false;
    if (const auto column = find_variable(name)) {
      predictor(*column, "keep").kept = true;
      ignored = roles_.columns[*column].ignored;
    } else if (const auto pair = find_product(name)) {
      add_product(*pair, "keep");
      roles_.kept_products.push_back(*pair);
      ignored =
          std::count(roles_.ignored_products.begin(), roles_.ignored_products.end(), pair) > 0;
    } else {
      index_.require(name, "to keep");
    }
    if (ignored) throw InputError(concat(quote(name), " cannot be both kept and ignored."));
  }

  const ColumnIndex& index_;
  const Options& options_;
  const Job& job_;
  Roles& roles_;
};

}  // namespace

Roles assign_roles(const Dataset& data, const ColumnIndex& index, const Options& options,
                   const Job& job) {
  if (options.y.empty() && !data.response) {
    throw InputError(concat("Name the response column, as in ", job.option("y", "price"), "."));
  }
  Roles roles;
  roles.columns.resize(data.columns.size());
  for (const std::string& name : options.y.empty() ? std::vector{*data.response} : options.y) {
    const int column = roles.responses.emplace_back(index.require(name, "to use as the response"));
    if (std::exchange(roles.columns[column].response, true))
      throw InputError(concat("The response ", quote(index.name(column)), " is named twice."));
  }
  RoleReader(index, options, job, roles).read();
  return roles;
}

}  // namespace varsieve
