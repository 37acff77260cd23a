// The iterators that CUB 3 dropped. The toolkit's cub.cuh includes this.
#pragma once

#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace cub {
template <class Value, class = ptrdiff_t>
using CountingInputIterator = thrust::counting_iterator<Value>;
template <class Value, class = ptrdiff_t>
using ConstantInputIterator = thrust::constant_iterator<Value>;
template <class Value, class Function, class Iterator, class = ptrdiff_t>
using TransformInputIterator = thrust::transform_iterator<Function, Iterator, Value, Value>;
template <class = ptrdiff_t> using DiscardOutputIterator = thrust::discard_iterator<>;
} // namespace cub
