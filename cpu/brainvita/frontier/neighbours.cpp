#include "cpu/brainvita/frontier/neighbours.hpp"

#include <cassert>
#include <type_traits>

namespace puzzlebench::brainvita::detail {
namespace {

template <class Expand>
void list_with(const void* expander, std::span<const Cells> sources, bool forwards,
               NeighbourList& found) {
  static_assert(Expand::most_neighbours * NeighbourList::most_sources <= NeighbourList::capacity);
  assert(sources.size() <= NeighbourList::most_sources);
  std::size_t size = 0;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    static_cast<const Expand*>(expander)->expand(
        sources[i], forwards, [&](Cells neighbour) { found.positions[size++] = neighbour; });
    found.ends[i] = static_cast<std::uint16_t>(size);
  }
  found.size = size;
}

}  // namespace

Neighbours::Neighbours(const Geometry& geometry) {
  with_expander_type(geometry, [&]<class Expand>(std::type_identity<Expand>) {
    expander_ = std::make_shared<const Expand>(geometry);
    list_ = list_with<Expand>;
  });
}

}  // namespace puzzlebench::brainvita::detail
