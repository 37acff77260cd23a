// cuRAND's host API. Results are dealt out in turn from many sequences, as NVIDIA's orderings
// do, so the host's and the device's generators give the same ones.
#include "api/libraries/Work.cuh"
#include "api/libraries/random/Directions.cuh"

#include <curand_kernel.h>
#include <memory>

struct curandGenerator_st {
  curandRngType_t type;
  bool isOnHost;
  cudaStream_t stream = nullptr;
  unsigned long long seed = 0, offset = 0;
  unsigned dimensions = 1;
  curandOrdering_t ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
  /// The draws made since the sequences were set up.
  unsigned long long position = 0;
  /// The sequences' states, or the direction numbers.
  std::shared_ptr<void> states;
};

namespace crosslane::libraries::random {
namespace {

using Generator = curandGenerator_st;
using Wide = unsigned long long;

constexpr curandStatus_t codes[] = {CURAND_STATUS_NOT_INITIALIZED, CURAND_STATUS_OUT_OF_RANGE,
                                    CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_TYPE_ERROR,
                                    CURAND_STATUS_LAUNCH_FAILURE};

Generator &generatorOf(Generator *given) { return required(given, Failure::NotInitialised); }
bool isQuasi(const Generator &generator) { return generator.type >= CURAND_RNG_QUASI_DEFAULT; }

void requireKind(bool holds) { require(holds, Failure::NotSupported); }

void create(Generator **made, curandRngType_t type, bool isOnHost) {
  constexpr curandRngType_t known[] = {CURAND_RNG_PSEUDO_DEFAULT,  CURAND_RNG_PSEUDO_XORWOW,
                                       CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10,
                                       CURAND_RNG_QUASI_DEFAULT,   CURAND_RNG_QUASI_SOBOL32,
                                       CURAND_RNG_QUASI_SOBOL64};
  if (std::ranges::count(known, type) == 0)
    refuseUnsupported("cuRAND's Mersenne twisters and scrambled sequences");
  required(made) = new Generator{type, isOnHost};
}

Generator &restarted(Generator *given) {
  Generator &generator = generatorOf(given);
  generator.states = nullptr;
  generator.position = 0;
  return generator;
}

template <typename T> T *allocateStates(Generator &generator, size_t count) {
  void *data = nullptr;
  if (generator.isOnHost) {
    generator.states = std::shared_ptr<T[]>(new T[count]);
  } else {
    check(cudaMalloc(&data, count * sizeof(T)));
    generator.states.reset(data, [](void *each) { cudaFree(each); });
  }
  return static_cast<T *>(generator.states.get());
}

template <typename Body> void forEachOf(const Generator &generator, Box size, Body body) {
  if (!generator.isOnHost)
    return forEach(generator.stream, size, body);
  for (Index y = 0; y < size.y; ++y)
    for (Index x = 0; x < size.x; ++x)
      body(x, y, 0);
}

/// A sequence gives `width` results in each of its turns. `draw(state, index)` writes one.
template <typename State, typename Draw>
void deal(Generator &generator, Index count, Index width, Draw draw) {
  constexpr bool isPhilox = std::is_same_v<State, curandStatePhilox4_32_10>;
  const bool isWide = std::is_same_v<State, curandStateMRG32k3a> &&
                      generator.ordering != CURAND_ORDERING_PSEUDO_LEGACY;
  const Index sequences = isPhilox ? 65536 : isWide ? 81920 : 4096;
  const Wide seed = generator.seed, offset = generator.offset;
  if (!generator.states) {
    State *made = allocateStates<State>(generator, sequences);
    // Philox deals four numbers at a time.
    constexpr Index run = isPhilox ? 4 : 1;
    forEachOf(generator, {sequences}, [=] ANYWHERE(Index own, Index, Index) {
      const Wide rest = offset % (sequences * run);
      curand_init(seed, own,
                  offset / (sequences * run) * run +
                      min(Wide(run), rest - min(rest, Wide(own * run))),
                  made + own);
    });
    generator.position = offset / run;
  }
  State *states = static_cast<State *>(generator.states.get());
  const Index draws = (count + width - 1) / width, first = generator.position % sequences;
  // A slice at a time, so that what the threads write lies together.
  const Index slice = 64 * sequences;
  for (Index start = 0; start < draws; start += slice)
    forEachOf(generator, {std::min(sequences, draws - start)},
              [=] ANYWHERE(Index lane, Index, Index) {
                State &kept = states[(first + lane) % sequences];
                State state = kept;
                for (Index at = start + lane; at < min(draws, start + slice); at += sequences)
                  for (Index i = at * width; i < min(count, (at + 1) * width); ++i)
                    draw(&state, i);
                kept = state;
              });
  generator.position += draws;
}

/// Each dimension has its own part of the results.
template <typename Word, typename Draw> void spread(Generator &generator, Index count, Draw draw) {
  constexpr Index bits = 8 * sizeof(Word);
  const Index dimensions = generator.dimensions, points = count / dimensions;
  if (count % dimensions != 0)
    throw CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  if (!generator.states) {
    Word *made = allocateStates<Word>(generator, dimensions * bits);
    if (generator.isOnHost)
      std::copy_n(sobolDirections<Word>().begin(), dimensions * bits, made);
    else
      copyNow(generator.stream, made, sobolDirections<Word>().data(),
              dimensions * bits * sizeof(Word));
  }
  const auto *directions = static_cast<const Word *>(generator.states.get());
  const Wide first = generator.offset + generator.position;
  forEachOf(generator, {points, dimensions}, [=] ANYWHERE(Index point, Index dimension, Index) {
    const Word index = first + point, gray = index ^ index >> 1;
    Word x = 0;
    for (Index bit = 0; bit < bits && (first + points) >> bit != 0; ++bit)
      x ^= directions[dimension * bits + bit] & -(gray >> bit & 1);
    draw(x, dimension * points + point);
  });
  generator.position += points;
}

/// `pseudo(state)` and `quasi(word)` each give one result. The first makes them in groups.
template <typename T, typename Pseudo, typename Quasi>
void generate(Generator *given, T *out, size_t count, Index group, Pseudo pseudo, Quasi quasi) {
  Generator &generator = generatorOf(given);
  const auto fromState = [=] ANYWHERE(auto *state, Index at) { out[at] = pseudo(state); };
  const auto fromWord = [=] ANYWHERE(auto word, Index at) { out[at] = quasi(word); };
  if (!isQuasi(generator) && count % group != 0)
    throw CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  if (generator.type == CURAND_RNG_QUASI_SOBOL64)
    spread<Wide>(generator, count, fromWord);
  else if (isQuasi(generator))
    spread<unsigned>(generator, count, fromWord);
  else if (generator.type == CURAND_RNG_PSEUDO_PHILOX4_32_10)
    deal<curandStatePhilox4_32_10>(generator, count, 16 / sizeof(T), fromState);
  else if (generator.type == CURAND_RNG_PSEUDO_MRG32K3A)
    deal<curandStateMRG32k3a>(generator, count, group, fromState);
  else
    deal<curandStateXORWOW>(generator, count, group, fromState);
}

void generateBits(Generator *generator, auto *out, size_t count) {
  requireKind((generatorOf(generator).type == CURAND_RNG_QUASI_SOBOL64) == (sizeof *out == 8));
  generate(
      generator, out, count, 1, [] ANYWHERE(auto *state) { return curand(state); },
      [] ANYWHERE(auto word) { return word; });
}

template <typename T> void generateUniform(Generator *generator, T *out, size_t count) {
  generate(
      generator, out, count, 1,
      [] ANYWHERE(auto *state) {
        return sizeof(T) == 4 ? curand_uniform(state) : T(__crosslane::__fine_uniform(state));
      },
      [] ANYWHERE(auto word) {
        return sizeof(T) == 4 ? __crosslane::__uniform(word)
                              : T(__crosslane::__uniform_double(word));
      });
}

template <typename T>
void generateNormal(Generator *generator, T *out, size_t count, T mean, T deviation,
                    bool isLogarithm) {
  const auto shaped = [=] ANYWHERE(T x) {
    return isLogarithm ? exp(mean + deviation * x) : mean + deviation * x;
  };
  generate(
      generator, out, count, 2,
      [=] ANYWHERE(auto *state) {
        return shaped(sizeof(T) == 4 ? curand_normal(state) : T(curand_normal_double(state)));
      },
      [=] ANYWHERE(auto word) { return shaped(__crosslane::__quasi_normal(word)); });
}

void generatePoisson(Generator *generator, unsigned *out, size_t count, double mean) {
  require(mean > 0 && mean <= 400000);
  if (isQuasi(generatorOf(generator)))
    refuseUnsupported("quasirandom Poisson numbers");
  generate(
      generator, out, count, 1, [=] ANYWHERE(auto *state) { return curand_poisson(state, mean); },
      [] ANYWHERE(auto word) { return word; });
}

template <typename Word, size_t bits> void giveDirections(Word (**vectors)[bits], bool isPlainSet) {
  if (!isPlainSet)
    refuseUnsupported("cuRAND's scrambled sequences");
  required(vectors) = reinterpret_cast<Word(*)[bits]>(sobolDirections<Word>().data());
}

} // namespace

#define CALL(name, parameters, ...)                                                                \
  extern "C" curandStatus_t curand##name parameters {                                              \
    return boundary(codes, [&] { __VA_ARGS__; });                                                  \
  }

CALL(GetVersion, (int *version), required(version) = CURAND_VERSION)
CALL(CreateGenerator, (Generator * *made, curandRngType_t type), create(made, type, false))
CALL(CreateGeneratorHost, (Generator * *made, curandRngType_t type), create(made, type, true))
CALL(DestroyGenerator, (Generator * g), delete &generatorOf(g))
CALL(SetStream, (Generator * g, cudaStream_t stream), generatorOf(g).stream = stream)
CALL(SetPseudoRandomGeneratorSeed, (Generator * g, Wide seed),
     requireKind(!isQuasi(generatorOf(g))), restarted(g).seed = seed)
CALL(SetGeneratorOffset, (Generator * g, Wide offset), restarted(g).offset = offset)
CALL(SetGeneratorOrdering, (Generator * g, curandOrdering_t order),
     require(isQuasi(restarted(g)) == (order == CURAND_ORDERING_QUASI_DEFAULT)),
     g->ordering = order)
CALL(SetQuasiRandomGeneratorDimensions, (Generator * g, unsigned count),
     requireKind(isQuasi(generatorOf(g))), require(count >= 1 && count <= sobolDimensions),
     restarted(g).dimensions = count)
CALL(GenerateSeeds, (Generator * g), generateUniform<float>(g, nullptr, 0))
CALL(Generate, (Generator * g, unsigned *out, size_t count), generateBits(g, out, count))
CALL(GenerateLongLong, (Generator * g, Wide *out, size_t count), generateBits(g, out, count))
CALL(GenerateUniform, (Generator * g, float *out, size_t count), generateUniform(g, out, count))
CALL(GenerateUniformDouble, (Generator * g, double *out, size_t count),
     generateUniform(g, out, count))
#define NORMAL(name, T, isLogarithm)                                                               \
  CALL(name, (Generator * g, T * out, size_t count, T mean, T deviation),                          \
       generateNormal(g, out, count, mean, deviation, isLogarithm))
NORMAL(GenerateNormal, float, false)
NORMAL(GenerateNormalDouble, double, false)
NORMAL(GenerateLogNormal, float, true)
NORMAL(GenerateLogNormalDouble, double, true)
CALL(GeneratePoisson, (Generator * g, unsigned *out, size_t count, double mean),
     generatePoisson(g, out, count, mean))
CALL(GetDirectionVectors32, (curandDirectionVectors32_t * *vectors, curandDirectionVectorSet_t set),
     giveDirections(vectors, set == CURAND_DIRECTION_VECTORS_32_JOEKUO6))
CALL(GetDirectionVectors64, (curandDirectionVectors64_t * *vectors, curandDirectionVectorSet_t set),
     giveDirections(vectors, set == CURAND_DIRECTION_VECTORS_64_JOEKUO6))
CALL(GetScrambleConstants32, (unsigned **), refuseUnsupported("cuRAND's scrambled sequences"))
CALL(GetScrambleConstants64, (Wide **), refuseUnsupported("cuRAND's scrambled sequences"))

} // namespace crosslane::libraries::random
