// Calls that cannot simply be inlined: recursive, virtual and through pointers.
#include "engine.h"

__host__ __device__ unsigned fibonacci(unsigned n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__host__ __device__ unsigned recursionOfVaryingDepth(unsigned i) {
  return i % 3 == 0 ? 0 : fibonacci(i % 13);
}

__host__ __device__ unsigned climb(unsigned x, unsigned depth);

__host__ __device__ unsigned descend(unsigned x, unsigned depth) {
  return depth == 0 ? x : climb(x ^ depth, depth - 1) * 3;
}

__host__ __device__ unsigned climb(unsigned x, unsigned depth) {
  return x % 7 == 0 ? depth : descend(scramble(x), depth) + 1;
}

__host__ __device__ unsigned mutualRecursion(unsigned i) { return climb(i, 6); }

// Each level has an array of its own, and writes into its caller's.
__host__ __device__ void fillFromBelow(unsigned *above, unsigned seed, unsigned depth) {
  unsigned mine[3] = {seed, seed + 1, seed + 2};
  if (depth > 0)
    fillFromBelow(mine, scramble(seed), depth - 1);
  above[seed % 3] += mine[0] * 5 + mine[1] * 3 + mine[2];
}

__host__ __device__ unsigned recursionWithPrivateArrays(unsigned i) {
  unsigned top[3] = {1, 2, 3};
  fillFromBelow(top, i, i % 5);
  return top[0] ^ top[1] * 7 ^ top[2] * 11;
}

struct Shape {
  __host__ __device__ virtual unsigned area() const = 0;
  __host__ __device__ virtual void grow() { ++side; }
  unsigned side = 0;
};

struct Square : Shape {
  __host__ __device__ unsigned area() const override { return side * side; }
};

struct Tagged {
  __host__ __device__ virtual unsigned tag() const { return 1; }
};

// Shape is its second base, so calls go through a thunk.
struct Strip : Tagged, Shape {
  __host__ __device__ unsigned area() const override { return side * length + tag(); }
  __host__ __device__ void grow() override { length += side; }
  unsigned length = 2;
};

__host__ __device__ unsigned virtualCallsOnPrivateObjects(unsigned i) {
  Square square;
  Strip strip;
  Shape *shape = scramble(i) % 2 ? static_cast<Shape *>(&square) : &strip;
  shape->side = i;
  for (unsigned trip = 0; trip < i % 4; ++trip)
    shape->grow();
  return shape->area();
}

__global__ void createShapes(Shape **shapes) {
  const unsigned t = threadIdx.x;
  shapes[t] = t % 3 ? static_cast<Shape *>(new Square) : new Strip;
  shapes[t]->side = t;
}

__global__ void measureShapes(Shape **shapes, unsigned *out) {
  out[threadInGrid()] = shapes[threadInGrid()]->area() + shapes[0]->area();
}

using Step = unsigned (*)(unsigned);

__host__ __device__ unsigned doubled(unsigned x) { return 2 * x; }

__host__ __device__ unsigned digitSum(unsigned x) {
  unsigned sum = 0;
  for (; x != 0; x /= 10)
    sum += x % 10;
  return sum;
}

__host__ __device__ unsigned callsThroughPrivateTable(unsigned i) {
  const Step steps[] = {doubled, digitSum, recursionOfVaryingDepth, nullptr};
  unsigned x = i;
  for (unsigned trip = 0; trip < 4; ++trip)
    if (const Step step = steps[scramble(i + trip) % 4])
      x += step(x);
  return x;
}

__device__ Step deviceSteps[] = {doubled, digitSum};

__global__ void callArgument(Step step, unsigned *out) { out[threadIdx.x] = step(threadIdx.x); }

void checkObjectsOutliveTheirKernel() {
  const Array<Shape *> shapes(60);
  const Array<unsigned> out(60);
  createShapes<<<1, 60>>>(shapes);
  measureShapes<<<3, 20>>>(shapes, out);
  expectEach(out, [](unsigned i) { return (i % 3 ? i * i : i * 2 + 1) + 1; });
}

void checkPointerPassedThroughHost() {
  Step steps[2];
  EXPECT_EQ(cudaMemcpyFromSymbol(steps, deviceSteps, sizeof steps), cudaSuccess);
  const Array<unsigned> out(50);
  callArgument<<<1, 50>>>(steps[0], out);
  expectEach(out, doubled);
  callArgument<<<1, 50>>>(steps[1], out);
  expectEach(out, digitSum);
}

__host__ __device__ __noinline__ unsigned either(unsigned test, unsigned a, unsigned b) {
  return test % 3 == 0 ? a : b;
}

__host__ __device__ unsigned choiceBetweenParameters(unsigned i) {
  return either(i, scramble(i), i * 7);
}

int main() {
  expectAsOnHost<choiceBetweenParameters>();
  expectAsOnHost<recursionOfVaryingDepth>();
  expectAsOnHost<mutualRecursion>();
  expectAsOnHost<recursionWithPrivateArrays>();
  expectAsOnHost<virtualCallsOnPrivateObjects>();
  expectAsOnHost<callsThroughPrivateTable>();
  checkObjectsOutliveTheirKernel();
  checkPointerPassedThroughHost();
  return verdict();
}
