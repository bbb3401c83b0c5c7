#include <map>

#include "api/task.hpp"
#include "base/text.hpp"
#include "report/methods.hpp"
#include "report/page.hpp"
#include "report/pictures/pictures.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// What a page adds to a task's summary.
struct Presentation {
  Pictures (*draw)(const Value&);
  std::string (*explain)(const Value&);
};

Presentation presentation_of(std::string_view task) {
  static const std::map<std::string_view, Presentation> known{
      {"select", {picture_selection, explain_selection}},
      {"path", {picture_path, explain_path}},
      {"optimize", {picture_optimum, explain_optimum}},
      {"predict", {picture_prediction, explain_prediction}},
      {"infer", {picture_inference, explain_inference}},
      {"assess", {picture_assessment, explain_assessment}},
      {"focus", {picture_focus, explain_focus}},
      {"report", {picture_report, explain_report}},
      {"design", {picture_design, explain_design}},
      {"screen", {picture_screening, explain_screening}},
      {"simulate", {picture_study, explain_study}},
      {"graphical_lasso", {picture_graph, explain_graph}}};
  if (!known.contains(task))
    throw InputError(concat("The task ", quote(task), " has nothing to show."));
  return known.at(task);
}

}  // namespace

std::string summarize(std::string_view task, const Value& result, const Unicode& unicode) {
  return render_text(task_named(task).summarize(result), unicode);
}

std::string to_html(std::string_view task, const Value& result,
                    const std::optional<Provenance>& provenance) {
  const Document document = task_named(task).summarize(result);
  const Presentation presentation = presentation_of(task);
  if (!provenance) return render_html(document, presentation.draw(result));
  return render_page(document, presentation.draw(result), presentation.explain(result),
                     *provenance);
}

Value pictures(std::string_view task, const Value& result) {
  Record all;
  for (const Picture& picture : presentation_of(task_named(task).name).draw(result))
    all.push_back({picture.name, picture.to_value()});
  return all;
}

}  // namespace varsieve
