#include "expect.metal"

struct Tag {
  int value;

  Tag() thread : value(-1) {}
  Tag() threadgroup = default;
  Tag(int start) : value(start) {}

  int space() const thread { return 0; }
  int space() const device { return 1; }
  int space() const threadgroup { return 3; }
  int space() const constant { return 4; }

  operator float() const thread { return 0.5; }
  operator float() const device { return 1.5; }

  int addTwice(const device Tag &other) device {
    value += other.value;
    value += other.value;
    return value;
  }
};

constant Tag fixed(7);
constant int primes[] = {2, 3, 5, 7};

int spaceOf(const thread int *) { return 0; }
int spaceOf(const device int *) { return 1; }
int spaceOf(const threadgroup int *) { return 3; }
int spaceOf(constant int *) { return 4; }

template <typename T> struct Box {
  int space() thread { return 0; }
  int space() device;
  template <typename U> U twice(U x) thread { return 2 * x; }
  template <typename U> U twice(U x) device { return 20 * x; }
};
template <typename T> int Box<T>::space() device { return 1; }

TEST(overloadsBySpace) {
  threadgroup Tag shared;
  Tag own;
  device Tag &global = reinterpret_cast<device Tag *>(fixture.scratch)[id];
  EXPECT(int4(own.space(), global.space(), shared.space(), fixed.space()) == int4(0, 1, 3, 4));
  EXPECT(own.value == -1 && fixed.value == 7);
  EXPECT(float(own) == 0.5 && float(global) == 1.5);
  EXPECT(int4(spaceOf(&own.value), spaceOf(&global.value), spaceOf(&shared.value),
              spaceOf(primes)) == int4(0, 1, 3, 4));
  global.value = 1;
  EXPECT(global.addTwice(global) == 4);
}

TEST(methodsOfTemplates) {
  Box<int> own;
  device Box<int> &global = *reinterpret_cast<device Box<int> *>(fixture.scratch);
  EXPECT(int4(own.space(), global.space(), own.twice(1), global.twice(1)) == int4(0, 1, 2, 20));
}

TEST(conditionsAcrossSpaces) {
  threadgroup float2 shared[48];
  shared[id] = 1;
  const float2 chosen = id % 2 == 0 ? shared[id] : float2(2);
  EXPECT(chosen == 1 + id % 2);
}

int sum(constant int numbers[4]) { return numbers[0] + numbers[3]; }

TEST(constants) {
  constant ushort squares[] = {0, 1, 4};
  EXPECT(primes[id % 4] > 1 && squares[id % 3] == (id % 3) * (id % 3) && sum(primes) == 9);
}

TEST(threadgroupVariables) {
  threadgroup uint turned[48];
  threadgroup uint start = 5;
  threadgroup atomic_uint count;
  turned[47 - id] = id;
  if (id == 0)
    atomic_store_explicit(&count, 0, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);
  atomic_fetch_add_explicit(&count, start, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);
  EXPECT(turned[id] == 47 - id && atomic_load_explicit(&count, memory_order_relaxed) == 240);
}

TEST(atomics) {
  device atomic_float *total = reinterpret_cast<device atomic_float *>(fixture.scratch);
  device atomic_int *steps = reinterpret_cast<device atomic_int *>(fixture.scratch + 1);
  atomic_fetch_add_explicit(total, 0.25f, memory_order_relaxed);
  int seen = 0;
  while (!atomic_compare_exchange_weak_explicit(steps, &seen, seen - 2, memory_order_relaxed,
                                                memory_order_relaxed)) {
  }
  threadgroup_barrier(mem_flags::mem_device);
  EXPECT(atomic_load_explicit(total, memory_order_relaxed) == 12);
  EXPECT(atomic_load_explicit(steps, memory_order_relaxed) == -96);
}
