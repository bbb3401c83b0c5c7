#pragma once

#include <deque>
#include <vector>

#include "data/basis.hpp"
#include "linear/forward_view.hpp"
#include "linear/relaxation.hpp"

namespace varsieve {

/// Branch and bound for least squares.
///
/// Most nodes come from their parent by updating inner products, which is quick. A node is instead
/// built from the data by QR when updating has lost too many digits. No bound rests on the inner
/// products of columns that are dependent or nearly so: QR projects those out. The search branches
/// on them first, and the nodes a few levels down, being well conditioned, are built anew.
class LinearTree final : public SubsetTree {
 public:
  LinearTree(const Basis& basis, Job& job) : basis_(basis), job_(job) {}

  void start(std::span<const int> fixed, std::span<const int> free) override;
  void descend(int term) override;
  void ascend() override { node_ = &nodes_[--depth_]; }
  bool can_descend() const override;
  void fix(int term) override { fix_in(*node_, term); }
  void drop(int term) override;

  void prepare(int most_added) override;
  std::span<const int> fixed_terms() const override { return node_->fixed; }
  std::span<const int> free_terms() const override { return node_->free.terms(); }
  int df() const override { return node_->df; }
  bool scan(int added, ScanSink& sink) override;
  bool has_groups() const override { return node_->free.has_groups(); }
  double floor() const override { return node_->floor; }
  double ceiling() const override { return std::max(node_->forward.most_rss(), node_->floor); }
  void set_toll(double toll) override { node_->relaxation.set_toll(toll); }
  LossBound bound() const override;
  bool tighten(const Demand& demand) override;
  std::span<const Outlook> outlook() override;
  double work() const override { return work_; }

 private:
  struct Node {
    std::vector<int> fixed;
    FreeTerms free;
    int df = 1;
    /// No model below has a smaller RSS.
    double floor = 0;
    /// Whether only `fixed`, `floor` and the list of free terms are up to date.
    bool stale = true;
    /// Whether a term was dropped since the node was examined, which may have ended a dependence.
    bool dropped = false;
    bool relaxed = false;
    ForwardView forward;
    Relaxation relaxation;
    /// The free terms that are dependent, or nearly so.
    std::vector<int> tangled;
  };

  void fix_in(Node& child, int term);
  bool worth_relaxing(int most_added) const;
  bool needs_rebuild(int most_added);
  void rebuild(int most_added);
  void find_residuals();
  /// Sets the node's tangled terms, and returns their tangled columns.
  std::vector<int> find_tangles();
  void relax();
  bool scan_pairs(ScanSink& sink);
  /// Counts so many passes over a matrix of the free columns.
  void spend(double passes);

  const Basis& basis_;
  Job& job_;
  std::deque<Node> nodes_;
  int depth_ = 0;
  Node* node_ = nullptr;
  /// The free columns and the response of the node that was built last.
  Matrix residuals_;
  Matrix scratch_;
  std::vector<Outlook> outlooks_;
  double work_ = 0;
};

}  // namespace varsieve
