#include "linear/linear_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numeric/householder.hpp"

namespace varsieve {
namespace {

/// With more free columns than this, a node keeps no matrix of their pairs.
constexpr int most_gram_columns = 2048;
/// The cells of such matrices that one path may hold (256 MiB).
constexpr double most_path_cells = 1 << 25;

/// Fixing a term that explains much also raises the bound, more than the relaxation foresees. This
/// weight on that gain cut the tree fivefold on collinear data, at little cost elsewhere.
constexpr double weight_of_gain = 0.1;

/// A relaxation is built anew once its allowance for rounding is this large beside the RSS.
constexpr double largest_slack = 1e-3;

}  // namespace

void LinearTree::spend(double passes) {
  const double columns = node_->free.columns();
  work_ += passes * (columns * columns / 8 + 8 * columns + 30);
}

void LinearTree::start(std::span<const int> fixed, std::span<const int> free) {
  nodes_.resize(1);
  depth_ = 0;
  node_ = &nodes_[0];
  node_->fixed.assign(fixed.begin(), fixed.end());
  node_->free.clear();
  for (const int term : free) node_->free.append(term, 1);
  node_->floor = basis_.exact_rss;
  node_->stale = true;
}

bool LinearTree::can_descend() const {
  const double columns = std::min(node_->free.columns(), most_gram_columns);
  return (depth_ + 2) * 2 * columns * columns <= most_path_cells;
}

void LinearTree::descend(int term) {
  if (++depth_ == std::ssize(nodes_)) nodes_.emplace_back();
  Node& child = nodes_[depth_];
  child.fixed = node_->fixed;
  child.free = node_->free;
  child.floor = node_->floor;
  child.dropped = node_->dropped;
  child.relaxed = node_->relaxed;
  child.tangled = node_->tangled;
  fix_in(child, term);
  node_ = &child;
}

/// `child` is the current node, or a copy of all but its arithmetic.
void LinearTree::fix_in(Node& child, int term) {
  const Node& parent = *node_;
  const Gap gap = parent.free.gap_of(term);
  if (parent.forward.has_gram()) spend(gap.width * (parent.relaxed ? 2 : 1));
  child.df = parent.df + gap.width;
  child.stale = parent.stale || !child.forward.fix(parent.forward, gap);
  if (!child.stale && child.relaxed) {
    child.relaxation.fix(parent.relaxation, gap);
    child.stale = child.relaxation.slack() > largest_slack * child.forward.rss();
  }
  child.fixed.push_back(term);
  child.free.remove(term);
}

void LinearTree::drop(int term) {
  Node& node = *node_;
  const Gap gap = node.free.gap_of(term);
  node.free.remove(term);
  node.dropped = true;
  work_ += 8 * node.free.columns();
  if (node.stale) return;
  node.forward.drop(gap);
  if (!node.relaxed) return;
  node.relaxation.drop(gap);
  spend(gap.width);
}

/// Whether a bound could exist, and would cost less than simply trying every model.
bool LinearTree::worth_relaxing(int most_added) const {
  const int columns = node_->free.columns();
  if (columns > most_gram_columns || columns + node_->df > basis_.observations) return false;
  const int terms = node_->free.size();
  double scans = 1;  // A scan settles the last two terms, if each has one column.
  const int branched = most_added - (node_->free.has_groups() ? 1 : 2);
  for (int k = 0; k < std::min(branched, terms / 2) && scans < 1e9; ++k)
    scans *= (terms - k) / (k + 1.0);
  return scans > 2.0 * columns;
}

bool LinearTree::needs_rebuild(int most_added) {
  Node& node = *node_;
  if (node.stale) return true;
  if (!node.dropped || (node.relaxed && node.tangled.empty())) return false;
  if (!node.forward.has_gram()) return node.free.columns() <= most_gram_columns;
  if (!worth_relaxing(most_added)) return false;
  node.dropped = false;
  return !node.relaxed || find_tangles().empty();
}

void LinearTree::prepare(int most_added) {
  if (needs_rebuild(most_added)) rebuild(most_added);
}

void LinearTree::rebuild(int most_added) {
  Node& node = *node_;
  find_residuals();
  const double columns = node.free.columns();
  const bool with_gram = most_added > 1 && columns <= most_gram_columns;
  node.forward.build(residuals_, with_gram);
  work_ +=
      residuals_.rows() * columns * (2 + node.df / 4.0 + (with_gram ? columns / 32 : 0)) + 1000;
  node.stale = node.dropped = node.relaxed = false;
  node.tangled.clear();
  if (with_gram && worth_relaxing(most_added)) relax();
}

/// Projects the fixed columns out of the free ones and the response, and lays out what is left.
void LinearTree::find_residuals() {
  Node& node = *node_;
  std::vector<int> terms = node.fixed;
  terms.insert(terms.end(), node.free.terms().begin(), node.free.terms().end());
  const auto first_free = terms.begin() + std::ssize(node.fixed);
  std::sort(terms.begin(), first_free);  // Keeps a triangular basis nearly triangular.
  std::sort(first_free, terms.end());
  basis_.copy_to(scratch_, terms);
  Triangulation qr(scratch_, basis_.tolerance);
  int column = 0;
  for (const int term : node.fixed) column += basis_.width(term);
  node.df = qr.take(0, column) + 1;

  const int rows = scratch_.rows() - qr.rank();
  residuals_.reshape(rows, scratch_.cols() - column);
  for (int j = 0; j < residuals_.cols(); ++j) {
    std::copy_n(scratch_.col(column + j) + qr.rank(), rows, residuals_.col(j));
  }
  std::vector<std::pair<int, Gap>> spans;
  column = 0;
  for (auto term = first_free; term != terms.end(); column += basis_.width(*term++)) {
    const int rank =
        orthonormalize(residuals_.columns(column, basis_.width(*term)), rows, basis_.tolerance);
    if (rank > 0) spans.push_back({*term, {column, rank}});
  }
  std::stable_partition(spans.begin(), spans.end(),
                        [](auto& span) { return span.second.width > 1; });

  node.free.clear();
  for (const auto& [term, gap] : spans) node.free.append(term, gap.width);
  scratch_.reshape(rows, node.free.columns() + 1);
  for (int slot = 0; slot < node.free.size(); ++slot) {
    for (int j = 0; j < node.free.width(slot); ++j) {
      std::copy_n(residuals_.col(spans[slot].second.first + j), rows,
                  scratch_.col(node.free.first(slot) + j));
    }
  }
  std::copy_n(residuals_.col(column), rows, scratch_.col(node.free.columns()));
  std::swap(scratch_, residuals_);
}

std::vector<int> LinearTree::find_tangles() {
  Node& node = *node_;
  std::vector<int> columns = tangled_columns(node.forward.gram());
  spend(node.free.columns());
  node.tangled.clear();
  int slot = 0;
  for (const int column : columns) {
    while (node.free.end(slot) <= column) ++slot;
    node.tangled.push_back(node.free.terms()[slot]);
  }
  std::sort(node.tangled.begin(), node.tangled.end());
  return columns;
}

/// Tangled columns cannot be priced, so the bound grants their fit for nothing: they are projected
/// out of the rest, and stand in the relaxation as columns that explain nothing more.
void LinearTree::relax() {
  Node& node = *node_;
  const int columns = node.free.columns();
  const std::vector<int> tangled = find_tangles();
  scratch_.reshape(residuals_.rows(), 0);
  for (const int j : tangled)
    std::copy_n(residuals_.col(j), residuals_.rows(), scratch_.append_column());
  for (int j = 0; j <= columns; ++j) {
    double* column = scratch_.append_column();
    if (!holds(tangled, j)) std::copy_n(residuals_.col(j), residuals_.rows(), column);
  }
  const int first = static_cast<int>(tangled.size());
  Triangulation qr(scratch_, basis_.tolerance);
  const int granted = qr.take(0, first);
  for (int j = first; j < scratch_.cols(); ++j) std::fill_n(scratch_.col(j), granted, 0.0);

  Matrix gram(columns + 1, columns + 1);
  add_gram(gram.columns(), scratch_.columns(first, columns + 1), scratch_.rows());
  mirror(gram);
  for (const int j : tangled) gram(j, j) = 1;
  const std::vector<double> cross(gram.col(columns), gram.col(columns) + columns + 1);
  Gap{columns, 1}.close(gram);

  for (int j = 0; j < columns; ++j) {
    if (j % 64 == 63 && job_.should_stop()) return;
    qr.take(first + j);
  }
  node.floor = std::max(node.floor, qr.residual(first + columns));
  node.relaxed =
      first < columns && node.relaxation.build(gram, cross.data(), cross.back(), tangled, job_);
  spend(residuals_.rows() / 2.0 + (node.relaxed ? 5 * columns : 0));
}

bool LinearTree::scan(int added, ScanSink& sink) {
  const Node& node = *node_;
  if (added == 0) node.forward.scan_self(node.df, sink);
  if (added == 1) node.forward.scan_singles(node.free, node.df, sink);
  return added < 2 || (added == 2 && !node.free.has_groups() && scan_pairs(sink));
}

bool LinearTree::scan_pairs(ScanSink& sink) {
  Node& node = *node_;
  if (node.forward.has_gram()) {
    spend(1);
    return node.forward.scan_pairs(node.free, node.df, sink, {});
  }
  if (node.dropped) return false;  // `residuals_` no longer matches the node.
  constexpr int panel = 96;
  const int columns = node.free.columns();
  spend(1 + residuals_.rows() / 4.0);
  return node.forward.scan_pairs(node.free, node.df, sink, [&](int column) -> const double* {
    if (column % panel == 0) {
      if (job_.should_stop()) return nullptr;
      const int end = std::min(column + panel, columns);
      scratch_.reshape(end, end - column);
      scratch_.fill_zero();
      add_cross_products(scratch_.columns(), residuals_.columns(0, end),
                         residuals_.columns(column, end - column), residuals_.rows(),
                         job_.threads());
    }
    return scratch_.col(column % panel);
  });
}

LossBound LinearTree::bound() const {
  const Node& node = *node_;
  return node.relaxed ? node.relaxation.bound(node.free, node.floor) : LossBound{node.floor};
}

bool LinearTree::tighten(const Demand& demand) {
  if (node_->relaxed) spend(node_->relaxation.tighten(node_->free, demand));
  return node_->relaxed;
}

std::span<const Outlook> LinearTree::outlook() {
  const Node& node = *node_;
  outlooks_.resize(node.free.size());
  for (int slot = 0; slot < node.free.size(); ++slot) {
    double gain = 0;
    for (int j = node.free.first(slot); j < node.free.end(slot); ++j) gain += node.forward.gain(j);
    const int term = node.free.terms()[slot];
    const bool tangled = !node.tangled.empty() && holds(node.tangled, term);
    outlooks_[slot] = {term, weight_of_gain * gain + (tangled ? node.forward.rss() : 0)};
  }
  if (node.relaxed) node.relaxation.assess(node.free, outlooks_);
  return outlooks_;
}

}  // namespace varsieve
