#include "cpu/backend.h"

#include <Eigen/Core>

namespace wcg::cpu {
namespace {

/// A term whose coefficient has been worked out.
struct HostTerm {
  Complex factor;
  const HostField* field;
};

/// Neighbouring terms of one field become one, which saves a sweep.
std::vector<HostTerm> host_terms(const std::vector<Term>& terms) {
  std::vector<HostTerm> merged;
  merged.reserve(terms.size());
  for (const Term& term : terms) {
    const auto* field = &dynamic_cast<const HostField&>(*term.field);
    if (merged.empty() || merged.back().field != field) merged.push_back({0, field});
    merged.back().factor += term.factor.value();
  }
  return merged;
}

/// An Update as it applies to one block of sites, which stays in the cache from step to step.
struct BlockUpdate {
  using Values = Eigen::Map<Eigen::VectorXcd>;

  int part;
  Index begin;
  Index size;

  Eigen::Map<const Eigen::VectorXcd> of(const HostField& field) const {
    return {field.site(begin, part), size};
  }
  Values of(HostField& field) const { return {field.site(begin, part), size}; }

  void add(Values sum, const std::vector<HostTerm>& terms) const {
    for (const HostTerm& term : terms) {
      if (term.factor.imag() == 0) {
        sum += term.factor.real() * of(*term.field);
      } else {
        sum += term.factor * of(*term.field);
      }
    }
  }
};

void scale(BlockUpdate::Values value, Complex factor) {
  if (factor.imag() != 0) {
    value *= factor;
  } else if (factor != 1.0) {
    value *= factor.real();
  }
}

double norm2(const Complex* values, Index size) {
  return Eigen::Map<const Eigen::VectorXd>(reinterpret_cast<const double*>(values), 2 * size)
      .squaredNorm();
}

double own_norm2(const Geometry& geometry, const HostField& field, int part, Index begin,
                 Index end) {
  const Index components = field.type().components();
  if (!geometry.is_split()) return norm2(field.site(begin, part), (end - begin) * components);
  double sum = 0;
  for (Index row = begin; row < end; ++row) {
    if (geometry.owns(geometry.site(2 * row))) sum += norm2(field.site(row, part), components);
  }
  return sum;
}

/// So that they add nothing to a sum.
void clear_ghosts(const Geometry& geometry, Index begin, Index end, BlockUpdate::Values value) {
  const Index components = value.size() / (end - begin);
  for (Index row = begin; row < end; ++row) {
    if (geometry.owns(geometry.site(2 * row))) continue;
    value.segment((row - begin) * components, components).setZero();
  }
}

}  // namespace

Sums Backend::sweep(const Update& update, const Producer& produce) {
  const Complex factor = update.factor.value();
  const std::vector<HostTerm> terms = host_terms(update.terms);
  const std::vector<HostTerm> increments = host_terms(update.increments);
  const std::vector<HostTerm> squares = host_terms(update.squares);
  auto& result = dynamic_cast<HostField&>(*update.result);
  auto* accumulator = dynamic_cast<HostField*>(update.accumulator);
  const auto* dot_with = dynamic_cast<const HostField*>(update.dot_with);

  SumValues total;
  for (int part = 0; part < result.type().parts(); ++part) {
    const auto update_block = [&](Index begin, Index end) {
      const BlockUpdate block{part, begin, (end - begin) * result.type().components()};
      thread_local std::vector<Complex> buffer;
      if (std::ssize(buffer) < 2 * block.size) buffer.resize(2 * block.size);
      BlockUpdate::Values value(buffer.data(), block.size);
      if (produce) {
        produce(part, begin, end, buffer.data(), &buffer[block.size]);
        scale(value, factor);
      } else {
        value.setZero();
      }
      block.add(value, terms);
      if (geometry_.is_split()) clear_ghosts(geometry_, begin, end, value);
      if (accumulator != nullptr) block.add(block.of(*accumulator), increments);

      SumValues sums;
      if (dot_with != nullptr) sums.dot = value.dot(block.of(*dot_with));
      if (update.has_sums()) sums.norm2 = norm2(buffer.data(), block.size);
      for (const HostTerm& square : squares) {
        sums.norm2 += square.factor.real() * own_norm2(geometry_, *square.field, part, begin, end);
      }
      block.of(result) = value;
      return sums;
    };
    total = total + reduce_blocks(result.sites(), update_block, std::plus<>(), block_size_);
  }
  result.note_change();
  if (accumulator != nullptr) accumulator->note_change();
  return update.has_sums() ? Sums({geometry_.ranks().sum(total)}) : Sums();
}

}  // namespace wcg::cpu
