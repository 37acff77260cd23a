// Atomic operations: those of OpenCL 1.x and those taken from C11. All act at system scope, which
// includes any scope that they are asked for.

#include "builtins/MemoryModel.h"

namespace crosslane::builtins {
namespace {

constexpr auto sequential = static_cast<memory_order>(__ATOMIC_SEQ_CST);

template <typename T> T load(T *object, memory_order order) {
  T value;
  __atomic_load(object, &value, order);
  return value;
}

template <typename T> T exchange(T *object, T value, memory_order order) {
  __atomic_exchange(object, &value, &value, order);
  return value;
}

/// The failure's order is never the stronger. Two forms serve for all fifteen pairs.
template <typename T> bool compareExchange(T *object, T *expected, T value, memory_order success) {
  if (success == __ATOMIC_RELAXED)
    return __atomic_compare_exchange(object, expected, &value, false, __ATOMIC_RELAXED,
                                     __ATOMIC_RELAXED);
  return __atomic_compare_exchange(object, expected, &value, false, __ATOMIC_SEQ_CST,
                                   __ATOMIC_SEQ_CST);
}

} // namespace

// OpenCL 1.x spells each function in two ways.
#define OLD(name, parameters, ...)                                                                 \
  static T atomic_##name parameters { return __VA_ARGS__; }                                        \
  static T atom_##name parameters { return __VA_ARGS__; }
#define OLD_UPDATE(name)                                                                           \
  OLD(name, (T * object, T value), __atomic_fetch_##name(object, value, __ATOMIC_RELAXED))

/// Programs build locks from the exchanges, so those order what is around them.
template <typename T> struct OldAtomics {
  OLD_UPDATE(add)
  OLD_UPDATE(sub)
  OLD_UPDATE(min)
  OLD_UPDATE(max)
  OLD_UPDATE(and)
  OLD_UPDATE(or)
  OLD_UPDATE(xor)
  OLD(inc, (T * object), atomic_add(object, 1))
  OLD(dec, (T * object), atomic_sub(object, 1))
  OLD(xchg, (T * object, T value), exchange(object, value, sequential))
  OLD(cmpxchg, (T * object, T expected, T value),
      __sync_val_compare_and_swap(object, expected, value))
};

float atomic_xchg(float *object, float value) { return exchange(object, value, sequential); }
float atom_xchg(float *object, float value) { return exchange(object, value, sequential); }

// Defines a function, and its forms that take `order`, or that and a scope.
#define ORDERED(Result, name, body, ...)                                                           \
  static Result name(__VA_ARGS__) {                                                                \
    const memory_order order = sequential;                                                         \
    return body;                                                                                   \
  }                                                                                                \
  static Result name##_explicit(__VA_ARGS__, memory_order order) { return body; }                  \
  static Result name##_explicit(__VA_ARGS__, memory_order order, memory_scope scope) {             \
    const Scoped scoped(scope);                                                                    \
    return body;                                                                                   \
  }

#define UPDATE(name)                                                                               \
  ORDERED(T, atomic_fetch_##name, __atomic_fetch_##name(object, value, order), T *object,          \
          Operand value)

#define COMPARE_EXCHANGE(name)                                                                     \
  static bool name(T *object, T *expected, T value) {                                              \
    return compareExchange(object, expected, value, sequential);                                   \
  }                                                                                                \
  static bool name##_explicit(T *object, T *expected, T value, memory_order order, memory_order) { \
    return compareExchange(object, expected, value, order);                                        \
  }                                                                                                \
  static bool name##_explicit(T *object, T *expected, T value, memory_order order, memory_order,   \
                              memory_scope scope) {                                                \
    const Scoped scoped(scope);                                                                    \
    return compareExchange(object, expected, value, order);                                        \
  }

template <typename T> struct AtomicAccesses {
  static void atomic_init(T *object, T value) { *object = value; }
  ORDERED(T, atomic_load, load(object, order), T *object)
  ORDERED(void, atomic_store, __atomic_store(object, &value, order), T *object, T value)
  ORDERED(T, atomic_exchange, exchange(object, value, order), T *object, T value)
  COMPARE_EXCHANGE(atomic_compare_exchange_strong)
  COMPARE_EXCHANGE(atomic_compare_exchange_weak)
};

template <typename T, typename Operand = T> struct AtomicArithmetic {
  UPDATE(add)
  UPDATE(sub)
  UPDATE(min)
  UPDATE(max)
};

template <typename T> struct AtomicBits {
  using Operand = T;
  UPDATE(and)
  UPDATE(or)
  UPDATE(xor)
};

template <typename T> struct AtomicFlags {
  ORDERED(bool, atomic_flag_test_and_set, exchange(flag, 1, order) != 0, T *flag)
  ORDERED(void, atomic_flag_clear, __atomic_store_n(flag, 0, order), T *flag)
};

#define INSTANTIATE_FOR_WORDS(Family)                                                              \
  template struct Family<int>;                                                                     \
  template struct Family<uint>;                                                                    \
  template struct Family<long>;                                                                    \
  template struct Family<ulong>

INSTANTIATE_FOR_WORDS(OldAtomics);
INSTANTIATE_FOR_WORDS(AtomicAccesses);
INSTANTIATE_FOR_WORDS(AtomicArithmetic);
INSTANTIATE_FOR_WORDS(AtomicBits);
template struct AtomicAccesses<float>;
template struct AtomicAccesses<double>;
template struct AtomicArithmetic<float>;
template struct AtomicArithmetic<double>;
template struct AtomicArithmetic<ulong, long>; // atomic_uintptr_t and ptrdiff_t.
template struct AtomicFlags<int>;

} // namespace crosslane::builtins
