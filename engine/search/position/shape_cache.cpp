#include "engine/search/position/shape_cache.hpp"

namespace inarow::search {

ShapeCache::ShapeCache(const Rules& rules) : rules_(rules), radius_(shape_radius(rules)) {
  if (radius_ > max_radius) return;
  const int key_bits = 2 * radius_ * LineSegment::bits_per_cell;
  entries_.assign(std::size_t{1} << key_bits, unknown);
}

ShapePair ShapeCache::scan(const Stone* cell, std::ptrdiff_t step) const {
  return {shape_at(cell, step, Side::x, rules_), shape_at(cell, step, Side::o, rules_)};
}

}  // namespace inarow::search
