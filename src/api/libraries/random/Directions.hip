#include "api/libraries/random/Directions.cuh"

#include <bit>
#include <boost/random/detail/sobol_table.hpp>

namespace crosslane::libraries::random {

template <typename Word> std::vector<Word> &sobolDirections() {
  using Table = boost::random::detail::qrng_tables::sobol;
  static_assert(sobolDimensions <= Table::max_dimension);
  constexpr unsigned bits = 8 * sizeof(Word);
  static auto &all = *new std::vector([] {
    std::vector<Word> numbers(sobolDimensions * bits);
    for (unsigned dimension = 0; dimension < sobolDimensions; ++dimension) {
      Word *own = &numbers[dimension * bits];
      const unsigned polynomial = dimension == 0 ? 0 : Table::polynomial(dimension - 1);
      const unsigned degree = dimension == 0 ? bits : std::bit_width(polynomial) - 1;
      for (unsigned i = 0; i < degree; ++i)
        own[i] = Word(dimension == 0 ? 1 : Table::minit(dimension - 1, i)) << (bits - 1 - i);
      for (unsigned i = degree; i < bits; ++i) {
        own[i] = own[i - degree] >> degree;
        for (unsigned back = 1; back <= degree; ++back)
          own[i] ^= (polynomial >> (degree - back) & 1) * own[i - back];
      }
    }
    return numbers;
  }());
  return all;
}

template std::vector<unsigned> &sobolDirections();
template std::vector<unsigned long long> &sobolDirections();

} // namespace crosslane::libraries::random
