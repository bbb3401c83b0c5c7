// What a user says of the factors before stage 1, in options or in a table.

#include <algorithm>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "experiments/cells.hpp"
#include "experiments/screening/protocol.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

class Declaration {
 public:
  Declaration(const ScreenOptions& options, const Dataset& table, std::vector<std::string> names,
              Job& job)
      : options_(options), table_(table), names_(std::move(names)), job_(job) {
    const std::vector<std::string> known{"name", "low", "high", "sign", "group", "role", "nominal"};
    for (const Column& column : table.columns) {
      if (std::count(known.begin(), known.end(), unguarded(column.name)) > 0) continue;
      job.note("unused_column",
               concat("The column ", quote(column.name), " of the factors is not used.",
                      suggestion(column.name, known)));
    }
  }

  std::vector<double> signs() const {
    std::vector<std::string> marks = options_.signs ? marks_in_option() : texts("sign");
    if (!options_.signs && column_named(table_, "sign") == nullptr) {
      throw InputError(concat(
          "Opposite effects in a group cancel, so say whether each factor's high level is expected "
          "to raise the response (+), to lower it (-), or either (?). Use a column \"sign\" in the "
          "table of factors, or ",
          job_.option("signs", "++-?"), " with a mark for each factor or one for all."));
    }
    std::vector<double> signs;
    std::vector<std::string> unknown;
    for (std::size_t j = 0; j < names_.size(); ++j) {
      const std::string& mark = marks[j];
      signs.push_back(mark == "-" || mark == "-1" ? -1 : 1);
      if (mark == "?" || mark.empty()) {
        unknown.push_back(quote(names_[j]));
      } else if (signs.back() > 0 && mark != "+" && mark != "1" && mark != "+1") {
        throw InputError(
            concat("The sign of ", quote(names_[j]), " must be +, - or ?, not ", quote(mark), "."));
      }
    }
    if (!unknown.empty()) {
      job_.note("unknown_signs", concat("No sign is expected of ", in_words(unknown),
                                        ". An effect can hide an opposite one in its group."));
    }
    return signs;
  }

  std::vector<bool> noise() const {
    std::vector<bool> noise;
    for (const std::string& role : texts("role")) {
      if (role != "noise" && role != "control" && !role.empty())
        throw InputError(concat("A factor's role is control or noise, not ", quote(role), "."));
      noise.push_back(role == "noise");
    }
    for (const std::string& name : options_.noise) noise[find_factor(name, names_)] = true;
    if (std::count(noise.begin(), noise.end(), false) == 0)
      throw InputError("Every factor is a noise factor. At least one must be a control factor.");
    return noise;
  }

  void group(Protocol& protocol) const {
    std::vector<std::string> labels = texts("group");
    for (const std::string& entry : options_.group) {
      const std::size_t equals = entry.rfind('=');
      if (equals == std::string::npos)
        throw InputError(concat("Write a factor's group as NAME=GROUP, not ", quote(entry), "."));
      labels[find_factor(entry.substr(0, equals), names_)] = unguarded(entry.substr(equals + 1));
    }
    if (std::count(labels.begin(), labels.end(), "") == std::ssize(labels)) return deal(protocol);
    if (options_.groups)
      throw InputError(concat(job_.option("groups"), " cannot apply, since the groups are given."));
    group_by(labels, protocol);
  }

  List nominal(std::span<const Factor> factors) const {
    List settings;
    for (const std::string& text : texts("nominal")) {
      const Factor& factor = factors[settings.size()];
      const Value given = is_number(factor.low) ? Value(parse_numeral(text)) : Value(text);
      if (!text.empty() && !factor.level_of(given)) {
        throw InputError(concat("The nominal setting of ", quote(factor.name), ", ", quote(text),
                                ", is not within its levels."));
      }
      settings.push_back(text.empty() ? factor.low : given);
    }
    return settings;
  }

 private:
  /// One for each factor, and empty where the table has none.
  std::vector<std::string> texts(std::string_view name) const {
    std::vector<std::string> texts(names_.size());
    if (const Column* column = column_named(table_, name)) {
      const List cells = cells_of(*column);
      std::transform(cells.begin(), cells.end(), texts.begin(), cell_text);
    }
    return texts;
  }

  std::vector<std::string> marks_in_option() const {
    std::vector<std::string> marks;
    for (const char mark : options_.signs.value_or("")) {
      if (mark != ',' && mark != ' ') marks.emplace_back(1, mark);
    }
    if (marks.size() == 1) marks.resize(names_.size(), std::string(marks[0]));
    if (marks.size() == names_.size()) return marks;
    throw InputError(concat(job_.option("signs"), " has ", count_of(marks.size(), "mark"), " for ",
                            count_of(names_.size(), "factor"),
                            ". Give one for each, or one for all."));
  }

  void deal(Protocol& protocol) const {
    const int factors = static_cast<int>(names_.size());
    const int groups = options_.groups.value_or(std::min(usual_groups, factors));
    if (groups > factors)
      throw InputError(concat(count_of(factors, "factor"), " cannot make ", groups, " groups."));
    Stream stream(Stream::Use::grouping, {std::uint64_t(options_.seed)});
    protocol.grouping = Grouping::at_random(noise(), groups, stream);
    for (int group = 1; group <= groups; ++group)
      protocol.group_names.push_back(concat("G", group));
  }

  void group_by(const std::vector<std::string>& labels, Protocol& protocol) const {
    const std::vector<bool> is_noise = noise();
    std::vector<std::string>& groups = protocol.group_names;
    Grouping& grouping = protocol.grouping;
    for (std::size_t j = 0; j < labels.size(); ++j) {
      if (labels[j].empty())
        throw InputError(concat(quote(names_[j]), " has no group. Give every factor's, or none."));
      if (std::count(groups.begin(), groups.end(), labels[j]) == 0) {
        groups.push_back(labels[j]);
        grouping.noise.push_back(is_noise[j]);
      }
      grouping.group_of.push_back(find_factor(labels[j], groups));
      if (grouping.noise[grouping.group_of[j]] != is_noise[j])
        throw InputError(concat("The group ", quote(labels[j]),
                                " mixes control and noise factors. Group them apart."));
    }
  }

  const ScreenOptions& options_;
  const Dataset& table_;
  std::vector<std::string> names_;
  Job& job_;
};

}  // namespace

Protocol Protocol::declare(const ScreenOptions& options, const Dataset& table, Job& job) {
  Protocol protocol{.response = unguarded(options.y.value_or("y")),
                    .factors = declare_factors(options.factor, table, job)};
  settle_factors(protocol.factors, options.factors, {}, job);
  const std::vector<std::string> names = names_of(protocol.factors);
  if (protocol.response.empty() || std::count(names.begin(), names.end(), protocol.response) > 0) {
    throw InputError(concat("The response needs a name that no factor has, as in ",
                            job.option("y", "yield"), "."));
  }
  const Declaration declaration(options, table, names, job);
  if (names.size() > 1) declaration.group(protocol);
  if (protocol.grouping.groups() < 2) throw InputError("Screening needs two groups or more.");
  protocol.grouping.signs = declaration.signs();
  protocol.grouping.classical = options.classical;
  protocol.nominal = declaration.nominal(protocol.factors);
  protocol.model = protocol.grouping.model();
  return protocol;
}

}  // namespace varsieve
