#pragma once

#include <functional>

#include "base/job.hpp"
#include "inference/event.hpp"

namespace varsieve::selective {

/// Responses on which a procedure makes all the same decisions.
struct Cell {
  Conditions conditions;
  /// Whether those lead to the observed selection.
  bool same = false;
};

/// Finds an event by walking out from the observed response, and running the procedure again just
/// past the end of each cell. Cells are kept, since they serve every law.
class CellWalk final : public Event {
 public:
  CellWalk(std::function<Cell(Place)> run, Job& job) : run_(std::move(run)), job_(job) {}

  Pieces pieces(const Law& law) override;
  bool sees_residual() const override { return sees_residual_; }

 private:
  /// The pieces on one side, nearest first.
  Pieces walk(const Law& law, double direction);
  Cell& cell_at(Place place);

  std::function<Cell(Place)> run_;
  Job& job_;
  std::vector<Cell> cells_;
  std::size_t last_found_ = 0;
  bool sees_residual_ = false;
};

}  // namespace varsieve::selective
