// The parts of C++ that need support at run time.
#include "on_device.h"

#include <cstdlib>

struct Shape {
  __device__ virtual ~Shape() = default;
  __device__ virtual int corners() const = 0;
};
struct Polygon : Shape {
  int count;
  int *destroyed;
  __device__ Polygon(int count, int *destroyed) : count(count), destroyed(destroyed) {}
  __device__ ~Polygon() override { ++*destroyed; }
  __device__ int corners() const override { return count; }
};

__device__ int nextTicket() {
  static int ticket = 40;
  return ++ticket;
}

void objectsLiveOnTheHeap() {
  const auto cornersAndDeaths = [] __device__(int count) {
    int destroyed = 0;
    Shape *shape = new Polygon(count, &destroyed);
    int *zeros = new int[count]();
    const int corners = shape->corners() + zeros[count - 1];
    delete[] zeros;
    delete shape;
    return corners * 10 + destroyed;
  };
  EXPECT_EQ(onDevice<int>(cornersAndDeaths, 5), 51);
  const auto failsQuietly = [] __device__(size_t bytes) {
    char *volatile memory = new char[bytes]();
    return memory == nullptr;
  };
  EXPECT(onDevice<bool>(failsQuietly, size_t{1} << 40));
}

struct TakeTicket {
  __device__ int operator()() const { return nextTicket(); }
};

/// Launches before main starts and after it ends.
struct Bookends {
  int first = onDevice<int>(TakeTicket());
  ~Bookends() {
    EXPECT_EQ(onDevice<int>(TakeTicket()), 43);
    const int status = verdict();
    std::fflush(stdout);
    std::_Exit(status);
  }
} bookends;

int main() {
  EXPECT_EQ(bookends.first, 41);
  EXPECT_EQ(onDevice<int>([] __device__() { return nextTicket(); }), 42);
  objectsLiveOnTheHeap();
  return 1;
}
