#include "cpu/backend.h"

#include <Eigen/Core>

#include "cpu/dirac.h"

namespace wcg::cpu {
namespace {

/// A term whose coefficient has been worked out.
struct HostTerm {
  Complex factor;
  const HostField* field;
};

/// Neighbouring terms of one field become one, which saves a sweep.
template <typename Evaluate>
std::vector<HostTerm> host_terms(const std::vector<Term>& terms, const Evaluate& evaluate) {
  std::vector<HostTerm> merged;
  merged.reserve(terms.size());
  for (const Term& term : terms) {
    const auto* field = &dynamic_cast<const HostField&>(*term.field);
    if (merged.empty() || merged.back().field != field) merged.push_back({0, field});
    merged.back().factor += evaluate(term.factor);
  }
  return merged;
}

/// An Update as it applies to one block of sites, which stays in the cache from step to step.
struct BlockUpdate {
  using Values = Eigen::Map<Eigen::VectorXcd>;

  int source;
  Index begin;
  Index size;

  Eigen::Map<const Eigen::VectorXcd> of(const HostField& field) const {
    return {field.site(begin, source), size};
  }
  Values of(HostField& field) const { return {field.site(begin, source), size}; }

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

double own_norm2(const Geometry& geometry, const HostField& field, int source, Index begin,
                 Index end) {
  const Index components = field.shape().components();
  if (!geometry.is_split()) return norm2(field.site(begin, source), (end - begin) * components);
  double sum = 0;
  for (Index row = begin; row < end; ++row) {
    if (geometry.owns(geometry.site(2 * row))) sum += norm2(field.site(row, source), components);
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

std::unique_ptr<Field> Backend::make_field(const FieldShape& shape) {
  return std::make_unique<HostField>(geometry_, shape);
}

std::unique_ptr<wcg::Dirac> Backend::make_dirac(const DiracData& data, const Storage& storage,
                                                int /*sources*/) {
  Twin twin = twin_of(data.action.kind);
  twin.hopping = hopping_for(kernels_, twin.hopping);
  DiracData stored = data;
  if (storage.single_links) stored.link_copy = link_copy_of(*data.gauge);
  return std::make_unique<Dirac>(*this, std::move(stored), twin);
}

std::shared_ptr<const HostArray<SingleLink>> Backend::link_copy_of(const GaugeField& gauge) {
  std::erase_if(link_copies_, [](const auto& entry) { return entry.second.expired(); });
  if (auto kept = link_copies_[&gauge].lock()) return kept;
  auto links = std::make_shared<HostArray<SingleLink>>(std::ssize(gauge.links()));
  parallel_for(links->size(), [&](Index i) {
    std::ranges::transform(gauge.links()[i], (*links)[i].begin(),
                           [](Complex element) { return std::complex<float>(element); });
  });
  link_copies_[&gauge] = links;
  return links;
}

void Backend::upload(const HostField& from, Field& to) {
  apply({.result = &to, .terms = {{1.0, &from}}});
}

void Backend::download(const Field& from, HostField& to) {
  apply({.result = &to, .terms = {{1.0, &from}}});
}

Sums Backend::apply(const Update& update, const Producer& produce) {
  const auto resolve = [this](const std::vector<Term>& terms) {
    return host_terms(terms, [this](const Coefficient& factor) { return evaluate(factor); });
  };
  const Complex factor = evaluate(update.factor);
  const std::vector<HostTerm> terms = resolve(update.terms);
  const std::vector<HostTerm> increments = resolve(update.increments);
  const std::vector<HostTerm> squares = resolve(update.squares);
  auto& result = dynamic_cast<HostField&>(*update.result);
  auto* accumulator = dynamic_cast<HostField*>(update.accumulator);
  const auto* dot_with = dynamic_cast<const HostField*>(update.dot_with);

  SumValues total;
  for (int source = 0; source < result.shape().sources; ++source) {
    const auto update_block = [&](Index begin, Index end) {
      const BlockUpdate block{source, begin, (end - begin) * result.shape().components()};
      BlockBuffer buffer;
      BlockUpdate::Values value(buffer.data(), block.size);
      if (produce) {
        produce(source, begin, end, buffer.data());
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
        sums.norm2 +=
            square.factor.real() * own_norm2(geometry_, *square.field, source, begin, end);
      }
      block.of(result) = value;
      return sums;
    };
    total = total + reduce_blocks(result.sites(), update_block, std::plus<>());
  }
  if (!update.has_sums()) return {};
  sums_[next_serial_ % Sums::lifetime] = geometry_.ranks().sum(total);
  return {next_serial_++};
}

Complex Backend::evaluate(const Coefficient& coefficient) {
  return coefficient.value([this](Sums sums) { return values(sums); });
}

}  // namespace wcg::cpu
