// cuRAND's generators, which give the bits that NVIDIA's do. They work on the host too.
#pragma once

#include "qualifiers.h"
#include <vector_functions.h>

#define __CROSSLANE_RANDOM static inline __host__ __device__

// Normal numbers are made in pairs, and the second is kept here.
struct __crosslane_spare_normals {
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};

// Marsaglia's xorwow. Its sequences are 2^67 apart.
typedef struct curandStateXORWOW {
  unsigned d, v[5];
  __crosslane_spare_normals __spare;
} curandStateXORWOW_t, curandState_t, curandState;

// Salmon and others' Philox. The upper half of the counter is the sequence.
typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE;
  __crosslane_spare_normals __spare;
} curandStatePhilox4_32_10_t;

// L'Ecuyer's MRG32k3a. Its sequences are 2^76 apart.
typedef struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  __crosslane_spare_normals __spare;
} curandStateMRG32k3a_t;

template <class __Word> struct __crosslane_sobol {
  __Word i, x, c, direction_vectors[8 * sizeof(__Word)];
};
typedef __crosslane_sobol<unsigned> curandStateSobol32, curandStateSobol32_t;
typedef __crosslane_sobol<unsigned long long> curandStateSobol64, curandStateSobol64_t;
typedef struct curandStateScrambledSobol32 : curandStateSobol32 {
} curandStateScrambledSobol32_t;
typedef struct curandStateScrambledSobol64 : curandStateSobol64 {
} curandStateScrambledSobol64_t;

namespace __crosslane {

// Xorwow's state, or a polynomial over GF(2).
struct __bits160 {
  unsigned __w[5];
};

__CROSSLANE_RANDOM void __xorshift(unsigned (&__v)[5]) {
  const unsigned __t = __v[0] ^ __v[0] >> 2, __last = __v[4];
  for (int __i = 0; __i < 4; ++__i)
    __v[__i] = __v[__i + 1];
  __v[4] = __last ^ __last << 4 ^ __t ^ __t << 1;
}

// Modulo the characteristic polynomial of that step.
__CROSSLANE_RANDOM void __times_x(unsigned (&__v)[5]) {
  const unsigned __modulus[] = {0x60001, 0x8610030, 0x62121, 0xf3c0035, 0xf0e};
  const unsigned __overflow = -(__v[4] >> 31);
  for (int __i = 4; __i >= 0; --__i)
    __v[__i] = (__v[__i] << 1 | (__i ? __v[__i - 1] >> 31 : 0)) ^ (__modulus[__i] & __overflow);
}

// The polynomial's value at a linear step, applied to a vector.
template <bool __is_xorshift>
__CROSSLANE_RANDOM __bits160 __apply(__bits160 __polynomial, __bits160 __vector) {
  __bits160 __sum = {};
  for (int __word = 0; __word < 5; ++__word) {
    const unsigned __terms = __polynomial.__w[0];
    for (int __i = 0; __i < 4; ++__i)
      __polynomial.__w[__i] = __polynomial.__w[__i + 1];
    for (int __bit = 0; __bit < 32; ++__bit) {
      for (int __i = 0; __i < 5; ++__i)
        __sum.__w[__i] ^= __vector.__w[__i] & -(__terms >> __bit & 1);
      __is_xorshift ? __xorshift(__vector.__w) : __times_x(__vector.__w);
    }
  }
  return __sum;
}

// A jump of n steps is the polynomial x^n. This makes it `count` times.
__CROSSLANE_RANDOM void __jump(unsigned (&__v)[5], __bits160 __stride, unsigned long long __count) {
  __bits160 __state = {{__v[0], __v[1], __v[2], __v[3], __v[4]}};
  for (; __count != 0; __count >>= 1, __stride = __apply<false>(__stride, __stride))
    if (__count & 1)
      __state = __apply<true>(__stride, __state);
  for (int __i = 0; __i < 5; ++__i)
    __v[__i] = __state.__w[__i];
}

__CROSSLANE_RANDOM uint4 __philox(uint4 __c, uint2 __key) {
  for (int __round = 0; __round < 10; ++__round, __key.x += 0x9e3779b9, __key.y += 0xbb67ae85) {
    const unsigned long long __first = 0xd2511f53ull * __c.x, __second = 0xcd9e8d57ull * __c.z;
    __c = make_uint4(unsigned(__second >> 32) ^ __c.y ^ __key.x, unsigned(__second),
                     unsigned(__first >> 32) ^ __c.w ^ __key.y, unsigned(__first));
  }
  return __c;
}

__CROSSLANE_RANDOM void __advance(curandStatePhilox4_32_10 &__s, unsigned long long __blocks,
                                  unsigned long long __sequences) {
  const unsigned long long __low = (1ull * __s.ctr.y << 32 | __s.ctr.x) + __blocks;
  const unsigned long long __high =
      (1ull * __s.ctr.w << 32 | __s.ctr.z) + __sequences + (__low < __blocks);
  __s.ctr =
      make_uint4(unsigned(__low), unsigned(__low >> 32), unsigned(__high), unsigned(__high >> 32));
  __s.output = __philox(__s.ctr, __s.key);
}

enum : unsigned { __first_modulus = 4294967087u, __second_modulus = 4294944443u };

struct __matrix3 {
  unsigned __at[3][3];
};

template <unsigned __modulus>
__CROSSLANE_RANDOM unsigned __dot(const unsigned (&__row)[3], unsigned __a, unsigned __b,
                                  unsigned __c) {
  return (1ull * __row[0] * __a % __modulus + 1ull * __row[1] * __b % __modulus +
          1ull * __row[2] * __c % __modulus) %
         __modulus;
}

template <unsigned __modulus>
__CROSSLANE_RANDOM void __jump(unsigned (&__v)[3], __matrix3 __stride, unsigned long long __count) {
  for (; __count != 0; __count >>= 1) {
    const __matrix3 __m = __stride;
    const unsigned __old[] = {__v[0], __v[1], __v[2]};
    for (int __i = 0; __i < 3; ++__i) {
      if (__count & 1)
        __v[__i] = __dot<__modulus>(__m.__at[__i], __old[0], __old[1], __old[2]);
      for (int __j = 0; __j < 3; ++__j)
        __stride.__at[__i][__j] =
            __dot<__modulus>(__m.__at[__i], __m.__at[0][__j], __m.__at[1][__j], __m.__at[2][__j]);
    }
  }
}

// From 1 to the first modulus.
__CROSSLANE_RANDOM unsigned __next(curandStateMRG32k3a &__s) {
  const unsigned __first =
      (1403580ull * __s.s1[1] + 810728ull * (__first_modulus - __s.s1[0])) % __first_modulus;
  const unsigned __second =
      (527612ull * __s.s2[2] + 1370589ull * (__second_modulus - __s.s2[0])) % __second_modulus;
  for (int __i = 0; __i < 3; ++__i) {
    __s.s1[__i] = __i < 2 ? __s.s1[__i + 1] : __first;
    __s.s2[__i] = __i < 2 ? __s.s2[__i + 1] : __second;
  }
  return __first - __second + (__first <= __second ? unsigned(__first_modulus) : 0);
}

} // namespace __crosslane

__CROSSLANE_RANDOM void skipahead(unsigned long long __count, curandStateXORWOW *__s) {
  __crosslane::__jump(__s->v, {{2}}, __count);
  __s->d += 362437 * unsigned(__count);
}
__CROSSLANE_RANDOM void skipahead_sequence(unsigned long long __count, curandStateXORWOW *__s) {
  __crosslane::__jump(__s->v, {{0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}},
                      __count);
}
__CROSSLANE_RANDOM void curand_init(unsigned long long __seed, unsigned long long __sequence,
                                    unsigned long long __offset, curandStateXORWOW *__s) {
  const unsigned __a = 1099087573 * (unsigned(__seed) ^ 0xaad26b49);
  const unsigned __b = 2591861531u * (unsigned(__seed >> 32) ^ 0xf7dcefdd);
  *__s = {6615241 + __a + __b,
          {123456789 + __a, 362436069 ^ __a, 521288629 + __b, 88675123 ^ __b, 5783321 + __a},
          {}};
  skipahead_sequence(__sequence, __s);
  skipahead(__offset, __s);
}
__CROSSLANE_RANDOM unsigned curand(curandStateXORWOW *__s) {
  __crosslane::__xorshift(__s->v);
  return __s->v[4] + (__s->d += 362437);
}

__CROSSLANE_RANDOM void skipahead(unsigned long long __count, curandStatePhilox4_32_10 *__s) {
  const unsigned __within = __s->STATE + __count % 4;
  __s->STATE = __within % 4;
  __crosslane::__advance(*__s, __count / 4 + __within / 4, 0);
}
__CROSSLANE_RANDOM void skipahead_sequence(unsigned long long __count,
                                           curandStatePhilox4_32_10 *__s) {
  __crosslane::__advance(*__s, 0, __count);
}
__CROSSLANE_RANDOM void curand_init(unsigned long long __seed, unsigned long long __sequence,
                                    unsigned long long __offset, curandStatePhilox4_32_10 *__s) {
  *__s = {{}, {}, {unsigned(__seed), unsigned(__seed >> 32)}, unsigned(__offset % 4), {}};
  __crosslane::__advance(*__s, __offset / 4, __sequence);
}
__CROSSLANE_RANDOM unsigned curand(curandStatePhilox4_32_10 *__s) {
  const uint4 __o = __s->output;
  const unsigned __at = __s->STATE;
  if ((__s->STATE = (__at + 1) % 4) == 0)
    __crosslane::__advance(*__s, 1, 0);
  return __at == 0 ? __o.x : __at == 1 ? __o.y : __at == 2 ? __o.z : __o.w;
}
__CROSSLANE_RANDOM uint4 curand4(curandStatePhilox4_32_10 *__s) {
  const uint4 __a = __s->output;
  __crosslane::__advance(*__s, 1, 0);
  const uint4 __b = __s->output;
  return __s->STATE == 0   ? __a
         : __s->STATE == 1 ? make_uint4(__a.y, __a.z, __a.w, __b.x)
         : __s->STATE == 2 ? make_uint4(__a.z, __a.w, __b.x, __b.y)
                           : make_uint4(__a.w, __b.x, __b.y, __b.z);
}

__CROSSLANE_RANDOM void skipahead(unsigned long long __count, curandStateMRG32k3a *__s) {
  using namespace __crosslane;
  __jump<__first_modulus>(__s->s1, {{{0, 1, 0}, {0, 0, 1}, {__first_modulus - 810728, 1403580, 0}}},
                          __count);
  __jump<__second_modulus>(
      __s->s2, {{{0, 1, 0}, {0, 0, 1}, {__second_modulus - 1370589, 0, 527612}}}, __count);
}
__CROSSLANE_RANDOM void skipahead_subsequence(unsigned long long __count,
                                              curandStateMRG32k3a *__s) {
  using namespace __crosslane;
  __jump<__first_modulus>(__s->s1,
                          {{{82758667u, 1871391091u, 4127413238u},
                            {3672831523u, 69195019u, 1871391091u},
                            {3672091415u, 3528743235u, 69195019u}}},
                          __count);
  __jump<__second_modulus>(__s->s2,
                           {{{1511326704u, 3759209742u, 1610795712u},
                             {4292754251u, 1511326704u, 3889917532u},
                             {3859662829u, 4292754251u, 3708466080u}}},
                           __count);
}
__CROSSLANE_RANDOM void curand_init(unsigned long long __seed, unsigned long long __sequence,
                                    unsigned long long __offset, curandStateMRG32k3a *__s) {
  using namespace __crosslane;
  const unsigned long long __a = 12345ull * (__seed ? unsigned(__seed) ^ 0x55555555 : 1);
  const unsigned long long __b = 12345ull * (__seed ? unsigned(__seed >> 32) ^ 0xaaaaaaaa : 1);
  *__s = {{unsigned(__a % __first_modulus), unsigned(__b % __first_modulus),
           unsigned(__a % __first_modulus)},
          {unsigned(__b % __second_modulus), unsigned(__a % __second_modulus),
           unsigned(__b % __second_modulus)},
          {}};
  skipahead_subsequence(__sequence, __s);
  skipahead(__offset, __s);
}
__CROSSLANE_RANDOM unsigned curand(curandStateMRG32k3a *__s) {
  return unsigned(__crosslane::__next(*__s) * 1.000000048662);
}

template <class __Word>
__CROSSLANE_RANDOM void skipahead(unsigned long long __count, __crosslane_sobol<__Word> *__s) {
  __s->i += __count;
  __s->x = __s->c;
  for (__Word __gray = __s->i ^ __s->i >> 1; __gray != 0; __gray &= __gray - 1)
    __s->x ^= __s->direction_vectors[__builtin_ctzll(__gray)];
}
template <class __Word>
__CROSSLANE_RANDOM void curand_init(const __Word *__directions, unsigned long long __scramble,
                                    unsigned long long __offset, __crosslane_sobol<__Word> *__s) {
  __s->i = 0;
  __s->c = __scramble;
  for (unsigned __bit = 0; __bit < 8 * sizeof(__Word); ++__bit)
    __s->direction_vectors[__bit] = __directions[__bit];
  skipahead(__offset, __s);
}
template <class __Word>
__CROSSLANE_RANDOM void curand_init(const __Word *__directions, unsigned long long __offset,
                                    __crosslane_sobol<__Word> *__s) {
  curand_init(__directions, 0, __offset, __s);
}
template <class __Word> __CROSSLANE_RANDOM __Word curand(__crosslane_sobol<__Word> *__s) {
  const __Word __given = __s->x;
  __s->x ^=
      __s->direction_vectors[__builtin_ctzll(~__s->i | __Word(1) << (8 * sizeof(__Word) - 1))];
  ++__s->i;
  return __given;
}
