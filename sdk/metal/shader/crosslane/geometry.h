// Products and directions of vectors. math.inc has lengths.
#pragma once

namespace metal {

template <class _A, class _B, class _V = __vector_of<_A, _B>>
constexpr __element_of<_V> dot(_A __a, _B __b) {
  return __dot<__element_of<_V>, __count_of<_V>>(__a, __b);
}

template <class _A, class _V = __vector_of<_A>> constexpr __element_of<_V> length_squared(_A __x) {
  return dot(__x, __x);
}

template <class _A, class _B, class _V = __vector_of<_A, _B>>
constexpr __element_of<_V> distance_squared(_A __a, _B __b) {
  return length_squared(_V(__a) - _V(__b));
}

template <class _A, class _B, class _V = __vector_of<_A, _B>> constexpr _V cross(_A __a, _B __b) {
  static_assert(__count_of<_V> == 3, "cross needs vectors of three components");
  return _V(__a.y * __b.z - __a.z * __b.y, __a.z * __b.x - __a.x * __b.z,
            __a.x * __b.y - __a.y * __b.x);
}

template <class _A, class _V = __vector_of<_A>>
constexpr _V faceforward(_A __normal, __vector_of<_A> __incident, __vector_of<_A> __reference) {
  return dot(__reference, __incident) < 0 ? _V(__normal) : -__normal;
}

template <class _A, class _V = __vector_of<_A>>
constexpr _V reflect(_A __incident, __vector_of<_A> __normal) {
  return __incident - 2 * dot(__normal, __incident) * __normal;
}

template <class _A, class _V = __vector_of<_A>>
_V refract(_A __incident, __vector_of<_A> __normal, __element_of<_A> __ratio) {
  const auto __cosine = dot(__normal, __incident);
  const __element_of<_A> __square = 1 - __ratio * __ratio * (1 - __cosine * __cosine);
  return __square < 0 ? _V(0)
                      : __ratio * __incident - (__ratio * __cosine + sqrt(__square)) * __normal;
}

} // namespace metal
