#include "differential/generator/Prelude.h"

namespace crosslane::differential {
namespace {

struct Support {
  const char *name;
  const char *text;
};

// Each may use those above it.
constexpr Support supports[] = {
    {"allLanes", "constexpr Mask allLanes = ~Mask(0);\n"},
    {"Record", "struct Record { u8 a; i8 b; i16 c; i32 d[2]; f32 e; u64 f; };\n"},
    {"tidy", "template <typename T> __device__ T tidy(T x) { return x != x ? T(42) : x; }\n"},
    {"fold", R"(template <typename T> __device__ u32 fold(T x) {
if constexpr (__is_same(T, f32)) return __float_as_uint(tidy(x));
else if constexpr (__is_same(T, f64)) return fold(__double_as_longlong(tidy(x)));
else if constexpr (sizeof x == 8) return u32(x) + 3 * u32(x >> 32);
else return u32(x);
}
)"},
    {"scramble", "__device__ u32 scramble(u32 x) { return (x + 77) * 0x9e3779b1 >> 11; }\n"},
    {"quotient", "template <typename T> __device__ T quotient(T a, T b) {\n"
                 "return b == 0 || b == T(-1) ? a : a / b;\n}\n"},
    {"residue", "template <typename T> __device__ T residue(T a, T b) {\n"
                "return b == 0 || b == T(-1) ? a : a % b;\n}\n"},
    {"definedShuffle", R"(template <int way, typename T>
__device__ T definedShuffle(Mask mask, T value, u32 operand, u32 width = warpSize) {
const u32 lane = (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % warpSize;
const u32 first = lane & -width, last = first + width - 1;
const u32 source = way == 0 ? first + operand % width
    : way == 1 ? ((lane ^ operand) > last ? lane : lane ^ operand)
    : way == 2 ? (lane < first + operand ? lane : lane - operand)
    : lane + operand > last ? lane : lane + operand;
const T got = way == 0 ? __shfl_sync(mask, value, operand, width)
    : way == 1 ? __shfl_xor_sync(mask, value, operand, width)
    : way == 2 ? __shfl_up_sync(mask, value, operand, width)
    : __shfl_down_sync(mask, value, operand, width);
return __ballot_sync(mask, true) >> source & 1 ? got : T(0);
}
)"},
    {"addBySwapping", R"(__device__ void addBySwapping(u32 *word, u32 amount) {
for (u32 guess = 0, old; (old = atomicCAS(word, guess, guess + amount)) != guess;) guess = old;
}
)"},
    {"addUnderLock", R"(__device__ void addUnderLock(u32 *lock, u32 amount) {
while (atomicCAS(lock, 0, 1) != 0) continue;
__threadfence();
volatile u32 *guarded = lock + 8;
*guarded = *guarded + amount;
__threadfence();
atomicExch(lock, 0);
}
)"},
    {"meetBySpinning", R"(__device__ void meetBySpinning(u32 *count, u32 expected) {
__threadfence_block();
atomicAdd(count, 1);
while (*(volatile u32 *)count < expected) continue;
__threadfence_block();
__syncwarp(allLanes);
}
)"},
    // The differences sum to that of the word's first and last values, in any order of threads.
    {"addAndCheckOld", R"(__device__ void addAndCheckOld(u32 *word, u32 amount) {
const u32 old = atomicAdd(word, amount);
atomicAdd(word + 8, scramble(old + amount) - scramble(old));
}
)"},
};

} // namespace

Node prelude(const Setup &setup) {
  std::vector<Node> parts;
  for (const Type *type : numberTypes)
    parts.push_back(definition(type->name, "using $0 = $1;\n", {type->name, type->spelling}));
  parts.push_back(definition("Mask", "using Mask = u$0;\n", {number(setup.warpSize)}));
  for (const Support &support : supports)
    if (setup.isOnGpu || std::string_view(support.name) != "definedShuffle")
      parts.push_back(definition(support.name, support.text));
  return sequence(std::move(parts));
}

} // namespace crosslane::differential
