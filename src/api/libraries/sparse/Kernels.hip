#include "api/libraries/sparse/Sparse.cuh"

namespace crosslane::libraries::sparse {
namespace {

template <typename T> __device__ void addAtomically(T &sum, T term) { atomicAdd(&sum, term); }

template <typename R> __device__ void addAtomically(Complex<R> &sum, Complex<R> term) {
  atomicAdd(&sum.re, term.re);
  atomicAdd(&sum.im, term.im);
}

/// Calls `body(row, column, batch)` for each element, with neighbours in memory together.
template <typename Body> void forEachElement(cudaStream_t stream, const Dense &a, Body body) {
  const bool isByRows = a.columnStep < a.rowStep && a.columns > 1;
  forEach(stream, {isByRows ? a.columns : a.rows, isByRows ? a.rows : a.columns, a.batches},
          [=] __device__(Index x, Index y, Index batch) {
            body(isByRows ? y : x, isByRows ? x : y, batch);
          });
}

/// Calls `body(row, column, place of its value, y, batch)` for each entry, `repeats` times.
template <typename Body>
void forEachEntry(cudaStream_t stream, const Sparse &a, Index repeats, Index batches, Body body) {
  forEach(stream, {a.count, repeats, batches}, [=] __device__(Index entry, Index y, Index batch) {
    const Index at = entry + batch * a.entryStep, line = a.lineOf(entry, batch),
                along = a.minor[at];
    body(a.isByColumns() ? along : line, a.isByColumns() ? line : along, at, y, batch);
  });
}

template <typename T> void requireFit(std::initializer_list<Values> arrays) {
  for (const Values &each : arrays)
    each.requireFits<T>();
}

} // namespace

void multiply(Context context, Values alpha, Operation op, Sparse a, Dense b, Values beta,
              Dense c) {
  const bool transposes = op != CUSPARSE_OPERATION_NON_TRANSPOSE;
  const bool conjugates = op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  require(c.rows == (transposes ? a.columns : a.rows) &&
          b.rows == (transposes ? a.rows : a.columns) && b.columns == c.columns);
  require((a.batches == 1 || a.batches == c.batches) && (b.batches == 1 || b.batches == c.batches));
  withComputeType(alpha.type, [&]<typename T>(T) {
    const Scalar<T> scale(alpha, context.hasDevicePointers()),
        kept(beta, context.hasDevicePointers());
    requireFit<T>({a.values, b.values, c.values});
    const auto entry = [=] __device__(Index at) {
      return conjugates ? conjugate(a.values.get<T>(at)) : a.values.get<T>(at);
    };
    const auto finish = [=] __device__(Index i, Index j, Index batch, T sum) {
      c.set(i, j, batch,
            plusScaled(scale.get() * sum, kept.get(), [&] { return c.get<T>(i, j, batch); }));
    };
    if (a.isCompressed() && a.isByColumns() == transposes)
      return forEachElement(context.stream, c, [=] __device__(Index i, Index j, Index batch) {
        const Index line = i + batch * a.majorStep, first = batch * a.entryStep;
        T sum = 0;
        for (Index at = first + a.major[line], end = first + a.major[line + 1]; at < end; ++at)
          sum = sum + entry(at) * b.get<T>(a.minor[at], j, batch);
        finish(i, j, batch, sum);
      });
    // The entries of a row of the result do not lie together.
    const Scratch<T> room(context.stream, c.rows * c.columns * c.batches);
    T *sums = room.data;
    const auto place = [=] __device__(Index i, Index j, Index batch) {
      return sums + i + (j + batch * c.columns) * c.rows;
    };
    check(cudaMemsetAsync(sums, 0, c.rows * c.columns * c.batches * sizeof(T), context.stream));
    forEachEntry(context.stream, a, c.columns, c.batches,
                 [=] __device__(Index row, Index column, Index at, Index j, Index batch) {
                   addAtomically(*place(transposes ? column : row, j, batch),
                                 entry(at) * b.get<T>(transposes ? row : column, j, batch));
                 });
    forEachElement(context.stream, c, [=] __device__(Index i, Index j, Index batch) {
      finish(i, j, batch, *place(i, j, batch));
    });
  });
}

void sample(Context context, Values alpha, Dense a, Dense b, Values beta, Sparse c) {
  require(a.rows == c.rows && a.columns == b.rows && b.columns == c.columns);
  withComputeType(alpha.type, [&]<typename T>(T) {
    const Scalar<T> scale(alpha, context.hasDevicePointers()),
        kept(beta, context.hasDevicePointers());
    requireFit<T>({a.values, b.values, c.values});
    forEachEntry(context.stream, c, 1, c.batches,
                 [=] __device__(Index i, Index j, Index at, Index, Index batch) {
                   T sum = 0;
                   for (Index k = 0; k < a.columns; ++k)
                     sum = sum + a.get<T>(i, k, batch) * b.get<T>(k, j, batch);
                   c.values.set(at, plusScaled(scale.get() * sum, kept.get(),
                                               [&] { return c.values.get<T>(at); }));
                 });
  });
}

void axpby(Context context, const void *alpha, cusparseSpVecDescr x, const void *beta, Dense y) {
  require(x.size == y.rows && x.values.type == y.values.type);
  withComputeType(y.values.type, [&]<typename T>(T) {
    const Scalar<T> scale({alpha, typeOf<T>}, context.hasDevicePointers()),
        kept({beta, typeOf<T>}, context.hasDevicePointers());
    forEach(context.stream, y.rows, [=] __device__(Index i) {
      y.values.set(i, plusScaled(T(0), kept.get(), [&] { return y.values.get<T>(i); }));
    });
    forEach(context.stream, x.count, [=] __device__(Index i) {
      y.values.set(x.indices[i], y.values.get<T>(x.indices[i]) + scale.get() * x.values.get<T>(i));
    });
  });
}

void move(Context context, cusparseSpVecDescr x, Dense y, bool gathers) {
  require(x.size <= y.rows && x.values.type == y.values.type);
  withComputeType(y.values.type, [&]<typename T>(T) {
    forEach(context.stream, x.count, [=] __device__(Index i) {
      if (gathers)
        x.values.set(i, y.values.get<T>(x.indices[i]));
      else
        y.values.set(x.indices[i], x.values.get<T>(i));
    });
  });
}

void expand(Context context, Sparse a, Dense b) {
  require(a.rows == b.rows && a.columns == b.columns && a.values.type == b.values.type);
  withComputeType(b.values.type, [&]<typename T>(T) {
    forEachElement(context.stream, b,
                   [=] __device__(Index i, Index j, Index batch) { b.set(i, j, batch, T(0)); });
    forEachEntry(context.stream, a, 1, 1, [=] __device__(Index i, Index j, Index at, Index, Index) {
      b.set(i, j, 0, a.values.get<T>(at));
    });
  });
}

void listRows(Context context, Sparse a, int *rows) {
  forEach(context.stream, a.count,
          [=] __device__(Index entry) { rows[entry] = a.lineOf(entry, 0) + a.major.base; });
}

void number(Context context, int count, int *order) {
  forEach(context.stream, count, [=] __device__(Index i) { order[i] = i; });
}

} // namespace crosslane::libraries::sparse
