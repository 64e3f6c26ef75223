#include "lattice/halo.h"

#include <cstring>
#include <list>
#include <map>

#include "core/error.h"
#include "core/host_array.h"

namespace wcg {

Halo::Halo(const Geometry& geometry, int depth, bool corners)
    : geometry_(geometry), depth_(depth), corners_(corners) {
  geometry.require_depth(depth);
  std::array<std::map<Coordinates, std::vector<Mirror>>, 2> by_offset;
  for (Index index = 0; index < geometry.volume(); ++index) {
    const Site site = geometry.site(index);
    if (geometry.owns(site)) continue;
    Coordinates x = geometry.from_origin(site);
    Coordinates offset{};
    int directions = 0;
    bool near = true;
    for (int mu = 0; mu < dimensions; ++mu) {
      const int length = geometry.block()[mu];
      near = near && x[mu] >= -depth && x[mu] < length + depth;
      // A thin block is thinner than the halo, which then reaches past the next rank.
      for (; x[mu] < 0; x[mu] += length) --offset[mu];
      for (; x[mu] >= length; x[mu] -= length) ++offset[mu];
      if (offset[mu] != 0) ++directions;
    }
    if (!near || (directions > 1 && !corners)) continue;
    by_offset[static_cast<int>(site.parity())][offset].push_back({index, geometry.site(x).index});
  }
  for (std::size_t parity = 0; parity < routes_.size(); ++parity) {
    for (auto& [offset, mirrors] : by_offset[parity]) {
      routes_[parity].push_back({offset, std::move(mirrors)});
    }
  }
}

const Halo& Halo::faces(const Geometry& geometry, int depth) {
  return remembered(geometry, depth, false);
}

const Halo& Halo::with_corners(const Geometry& geometry) {
  return remembered(geometry, geometry.depth(), true);
}

const Halo& Halo::remembered(const Geometry& geometry, int depth, bool corners) {
  static std::list<Halo> halos;
  for (const Halo& halo : halos) {
    if (halo.geometry_ == geometry && halo.depth_ == depth && halo.corners_ == corners) return halo;
  }
  halos.push_back(Halo(geometry, depth, corners));
  return halos.back();
}

Index Halo::sites(Parity parity) const {
  Index count = 0;
  for (const Route& route : routes(parity)) count += std::ssize(route.mirrors);
  return count;
}

void Halo::exchange(Parity parity, std::size_t site_bytes, const void* sent, void* received) const {
  std::vector<Shipment> shipments;
  std::size_t at = 0;
  for (const Route& route : routes(parity)) {
    const std::size_t bytes = route.mirrors.size() * site_bytes;
    shipments.push_back({geometry_.rank_at(route.offset, -1),
                         geometry_.rank_at(route.offset),
                         {static_cast<const std::byte*>(sent) + at, bytes},
                         {static_cast<std::byte*>(received) + at, bytes}});
    at += bytes;
  }
  geometry_.ranks().exchange(shipments);
}

void Halo::refresh(Parity parity, int parts, std::size_t bytes,
                   const std::function<void*(Index, int)>& address) const {
  const auto for_each_piece = [&](std::byte* next, const auto& visit) {
    for (const Route& route : routes(parity)) {
      parallel_for(std::ssize(route.mirrors) * parts, [&](Index i) {
        visit(route.mirrors[i / parts], static_cast<int>(i % parts), next + i * bytes);
      });
      next += route.mirrors.size() * parts * bytes;
    }
  };
  const Index total = sites(parity) * parts * static_cast<Index>(bytes);
  HostArray<std::byte> sent(total);
  HostArray<std::byte> received(total);
  for_each_piece(sent.data(), [&](const Mirror& mirror, int part, std::byte* piece) {
    std::memcpy(piece, address(mirror.original, part), bytes);
  });
  exchange(parity, parts * bytes, sent.data(), received.data());
  for_each_piece(received.data(), [&](const Mirror& mirror, int part, const std::byte* piece) {
    std::memcpy(address(mirror.ghost, part), piece, bytes);
  });
}

}  // namespace wcg
