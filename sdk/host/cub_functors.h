// The functors that CUB 3 dropped. The toolkit's thread_operators.cuh includes this.
#pragma once

#include <cuda/functional>

namespace cub {
using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
} // namespace cub
