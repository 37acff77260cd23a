// A matrix is an array of columns.
#pragma once

namespace metal {

/// Runs the statement for each `__c` below the count, with no loop to keep a matrix in memory.
#define __CROSSLANE_UNROLLED(count, ...)                                                           \
  {                                                                                                \
    {                                                                                              \
      constexpr int __c = 0;                                                                       \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
    {                                                                                              \
      constexpr int __c = 1;                                                                       \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
    if constexpr (constexpr int __c = 2; __c < count)                                              \
      __VA_ARGS__;                                                                                 \
    if constexpr (constexpr int __c = 3; __c < count)                                              \
      __VA_ARGS__;                                                                                 \
  }

template <class _T, int _Columns, int _Rows = _Columns> struct matrix {
  using _Column = vec<_T, _Rows>;
  using _Row = vec<_T, _Columns>;

  matrix() = default;

  constexpr matrix(_T __diagonal) : columns{} {
    __CROSSLANE_UNROLLED((_Columns < _Rows ? _Columns : _Rows), columns[__c][__c] = __diagonal)
  }

  constexpr matrix(_Column __a, _Column __b) : columns{__a, __b} {
    static_assert(_Columns == 2, "a matrix needs all of its columns");
  }
  constexpr matrix(_Column __a, _Column __b, _Column __c) : columns{__a, __b, __c} {
    static_assert(_Columns == 3, "a matrix needs all of its columns");
  }
  constexpr matrix(_Column __a, _Column __b, _Column __c, _Column __d)
      : columns{__a, __b, __c, __d} {}

  template <class... _S,
            enable_if_t<sizeof...(_S) == _Columns * _Rows && (is_arithmetic_v<_S> && ...), int> = 0>
  constexpr matrix(_S... __scalars) : columns{} {
    const _T __all[] = {static_cast<_T>(__scalars)...};
    __CROSSLANE_UNROLLED(_Columns, columns[__c] = __column_at(__all + __c * _Rows))
  }

  template <class _U, enable_if_t<!is_same_v<_T, _U>, int> = 0>
  constexpr explicit matrix(matrix<_U, _Columns, _Rows> __other) : columns{} {
    __CROSSLANE_UNROLLED(_Columns, columns[__c] = _Column(__other.columns[__c]));
  }

#define __CROSSLANE_SUBSCRIPT(...)                                                                 \
  constexpr __VA_ARGS__ _Column &operator[](int __i) __VA_ARGS__ { return columns[__i]; }
  __CROSSLANE_SUBSCRIPT()
  __CROSSLANE_SUBSCRIPT(const)
  __CROSSLANE_SUBSCRIPT(device)
  __CROSSLANE_SUBSCRIPT(const device)
  __CROSSLANE_SUBSCRIPT(threadgroup)
  __CROSSLANE_SUBSCRIPT(const threadgroup)
  __CROSSLANE_SUBSCRIPT(constant)
#undef __CROSSLANE_SUBSCRIPT

#define __CROSSLANE_BY_COLUMN(op, Operand, operand)                                                \
  constexpr matrix &operator op## = (Operand __other) {                                            \
    __CROSSLANE_UNROLLED(_Columns, columns[__c] op## = operand)                                    \
    return *this;                                                                                  \
  }                                                                                                \
  friend constexpr matrix operator op(matrix __a, Operand __b) { return __a op## = __b; }
  __CROSSLANE_BY_COLUMN(+, matrix, __other.columns[__c])
  __CROSSLANE_BY_COLUMN(-, matrix, __other.columns[__c])
  __CROSSLANE_BY_COLUMN(*, _T, __other)
  __CROSSLANE_BY_COLUMN(/, _T, __other)
#undef __CROSSLANE_BY_COLUMN

  friend constexpr matrix operator*(_T __scale, matrix __m) { return __m *= __scale; }
  friend constexpr matrix operator-(matrix __m) { return __m *= _T(-1); }

  friend constexpr _Column operator*(matrix __m, _Row __v) {
    _Column __sum = __m.columns[0] * __v[0];
    __CROSSLANE_UNROLLED(_Columns, __c != 0 ? __sum += __m.columns[__c] * __v[__c] : __sum)
    return __sum;
  }

  friend constexpr _Row operator*(_Column __v, matrix __m) {
    _Row __product{};
    __CROSSLANE_UNROLLED(_Columns, __product[__c] = dot(__v, __m.columns[__c]))
    return __product;
  }

  constexpr matrix &operator*=(matrix<_T, _Columns, _Columns> __other) {
    return *this = *this * __other;
  }

  _Column columns[_Columns];

private:
  static constexpr _Column __column_at(const _T *__first) {
    _Column __column{};
    __CROSSLANE_UNROLLED(_Rows, __column[__c] = __first[__c])
    return __column;
  }
};

template <class _T, int _Rows, int _Inner, int _Columns>
constexpr matrix<_T, _Columns, _Rows> operator*(matrix<_T, _Inner, _Rows> __a,
                                                matrix<_T, _Columns, _Inner> __b) {
  matrix<_T, _Columns, _Rows> __product{};
  __CROSSLANE_UNROLLED(_Columns, __product.columns[__c] = __a * __b.columns[__c])
  return __product;
}

template <class _T, int _Columns, int _Rows>
constexpr vec<_T, _Columns> __row_of(matrix<_T, _Columns, _Rows> __m, int __index) {
  vec<_T, _Columns> __row{};
  __CROSSLANE_UNROLLED(_Columns, __row[__c] = __m.columns[__c][__index])
  return __row;
}

template <class _T, int _Columns, int _Rows>
constexpr matrix<_T, _Rows, _Columns> transpose(matrix<_T, _Columns, _Rows> __m) {
  matrix<_T, _Rows, _Columns> __turned{};
  __CROSSLANE_UNROLLED(_Rows, __turned.columns[__c] = __row_of(__m, __c))
  return __turned;
}

template <class _T, int _N> constexpr _T determinant(matrix<_T, _N, _N> __m) {
  if constexpr (_N == 2) {
    return __m[0].x * __m[1].y - __m[1].x * __m[0].y;
  } else if constexpr (_N == 3) {
    return dot(__m[0], cross(__m[1], __m[2]));
  } else {
    // Laplace's expansion by the first two columns.
    const auto __minor = [&](int __c, int __i, int __j) {
      return __m[__c][__i] * __m[__c + 1][__j] - __m[__c][__j] * __m[__c + 1][__i];
    };
    return __minor(0, 0, 1) * __minor(2, 2, 3) - __minor(0, 0, 2) * __minor(2, 1, 3) +
           __minor(0, 0, 3) * __minor(2, 1, 2) + __minor(0, 1, 2) * __minor(2, 0, 3) -
           __minor(0, 1, 3) * __minor(2, 0, 2) + __minor(0, 2, 3) * __minor(2, 0, 1);
  }
}

#undef __CROSSLANE_UNROLLED

#define __CROSSLANE_WITH_COLUMNS(T, C)                                                             \
  typedef matrix<T, C, 2> T##C##x2;                                                                \
  typedef matrix<T, C, 3> T##C##x3;                                                                \
  typedef matrix<T, C, 4> T##C##x4;
__CROSSLANE_WITH_COLUMNS(float, 2)
__CROSSLANE_WITH_COLUMNS(float, 3)
__CROSSLANE_WITH_COLUMNS(float, 4)
__CROSSLANE_WITH_COLUMNS(half, 2)
__CROSSLANE_WITH_COLUMNS(half, 3)
__CROSSLANE_WITH_COLUMNS(half, 4)
#undef __CROSSLANE_WITH_COLUMNS

} // namespace metal
