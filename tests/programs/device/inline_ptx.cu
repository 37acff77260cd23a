// options: --offload-arch sm_80
// Inline PTX gives a GPU's results.
#include "../api/api.h"
#include "recorded.h"

#define PTX(Result, kind, text, ...)                                                               \
  [&] {                                                                                            \
    Result result;                                                                                 \
    asm(text : "=" kind(result) : __VA_ARGS__);                                                    \
    return result;                                                                                 \
  }()
#define WORD(text, ...) PTX(uint32_t, "r", text, __VA_ARGS__)
#define LONG(text, ...) PTX(uint64_t, "l", text, __VA_ARGS__)
#define SHORT(text, ...) PTX(uint16_t, "h", text, __VA_ARGS__)
#define REAL(text, ...) tidy(PTX(float, "f", text, __VA_ARGS__))
#define ONE(name) WORD(name " %0, %1;", "r"(a))
#define TWO(name) WORD(name " %0, %1, %2;", "r"(a), "r"(b))
#define THREE(name) WORD(name " %0, %1, %2, %3;", "r"(a), "r"(b), "r"(c))

/// Which NaN comes out is not promised.
__device__ float tidy(float value) { return value != value ? -1.0F : value; }

struct Integers {
  __device__ static void run(const Operands &in, Recorder &recorder) {
    const uint32_t a = in.words[0], b = in.words[1], c = in.words[2];
    const uint64_t l = in.longs[0], m = in.longs[1];
    RECORDED(0x3daddb17, TWO("add.s32"), TWO("add.sat.s32"), TWO("sub.sat.s32"), ONE("abs.s32"));
    RECORDED(0xbe2658af, TWO("mul.lo.u32"), TWO("mul.hi.s32"), THREE("mad.hi.u32"),
             LONG("mul.wide.s32 %0, %1, %2;", "r"(a), "r"(b)),
             LONG("mul.hi.u64 %0, %1, %2;", "l"(l), "l"(m)));
    RECORDED(0xe1ab5edc, TWO("mul24.lo.s32"), TWO("mul24.hi.u32"), THREE("sad.s32"), TWO("min.s32"),
             TWO("max.u32"));
    RECORDED(0xa5bcb7a7, THREE("dp4a.u32.s32"), THREE("dp2a.hi.s32.s32"));
    RECORDED(
        0x5418e30b,
        WORD("{ .reg .u32 t; add.cc.u32 t, %1, %2; addc.u32 %0, %3, t; }", "r"(a), "r"(b), "r"(c)),
        WORD("{ .reg .u32 t; sub.cc.u32 t, %1, %2; subc.u32 %0, %3, t; }", "r"(a), "r"(b), "r"(c)));
    RECORDED(0x2434b59d, ONE("popc.b32"), ONE("clz.b32"), ONE("brev.b32"), ONE("not.b32"),
             ONE("bfind.u32"), ONE("bfind.s32"), ONE("bfind.shiftamt.u32"));
    RECORDED(0x142af609, TWO("shl.b32"), TWO("shr.s32"), TWO("shr.u32"), THREE("shf.l.wrap.b32"),
             THREE("shf.r.clamp.b32"));
    RECORDED(0xf4419221, WORD("bfe.u32 %0, %1, %2, %3;", "r"(a), "r"(b % 40), "r"(c % 40)),
             WORD("bfe.s32 %0, %1, %2, %3;", "r"(a), "r"(b % 40), "r"(c % 40)),
             WORD("bfi.b32 %0, %1, %2, %3, %4;", "r"(a), "r"(~b), "r"(b % 40), "r"(c % 40)),
             WORD("bmsk.clamp.b32 %0, %1, %2;", "r"(b % 40), "r"(c % 40)));
    RECORDED(0x5a00cc20, THREE("prmt.b32"), THREE("prmt.b32.f4e"), THREE("prmt.b32.rc8"),
             WORD("lop3.b32 %0, %1, %2, %3, 0xca;", "r"(a), "r"(b), "r"(c)));
    RECORDED(0x81e31d24, THREE("vabsdiff4.u32.u32.u32.add"), THREE("vshr.u32.u32.u32.clamp.add"));
    RECORDED(0x8c578e1e,
             WORD("{ .reg .pred p, q; setp.lt.s32 p|q, %1, %2; mov.b32 %0, 1;\n"
                  "  @q add.s32 %0, %3, -2; @!p xor.b32 %0, %0, 0x10; }",
                  "r"(a), "r"(b), "r"(c)),
             WORD("{ .reg .b32 x, y; mov.b64 {x, y}, %1; sub.s32 %0, x, y; }", "l"(l)));
  }
};

struct Reals {
  __device__ static void run(const Operands &in, Recorder &recorder) {
    const float x = in.single, y = bitCast<float>(in.words[0]), z = float(in.twice);
    const uint32_t a = in.halfPairs[0], b = in.halfPairs[1];
    RECORDED(0xd6a0b6b7, REAL("add.rn.f32 %0, %1, %2;", "f"(x), "f"(y)),
             REAL("mul.rz.f32 %0, %1, %2;", "f"(x), "f"(z)),
             REAL("fma.rn.f32 %0, %1, %2, 0f3F800000;", "f"(x), "f"(z)),
             REAL("div.rn.f32 %0, %1, %2;", "f"(x), "f"(z)), REAL("sqrt.rn.f32 %0, %1;", "f"(x)));
    RECORDED(0xd824ab78, REAL("min.f32 %0, %1, %2;", "f"(x), "f"(z)),
             REAL("add.sat.f32 %0, %1, %2;", "f"(x), "f"(z)),
             REAL("add.ftz.f32 %0, %1, %2;", "f"(x), "f"(z)));
    RECORDED(0x8cbc3a85, WORD("cvt.rni.s32.f32 %0, %1;", "f"(x)),
             WORD("cvt.rzi.u32.f32 %0, %1;", "f"(x)), REAL("cvt.rmi.f32.f32 %0, %1;", "f"(x)),
             REAL("cvt.rn.f32.u32 %0, %1;", "r"(a)), WORD("cvt.sat.u8.s32 %0, %1;", "r"(a)));
    RECORDED(0x7c85b1bf, SHORT("cvt.rn.f16.f32 %0, %1;", "f"(tidy(x))),
             WORD("cvt.rn.bf16x2.f32 %0, %1, %2;", "f"(tidy(x)), "f"(tidy(z))),
             WORD("cvt.rna.tf32.f32 %0, %1;", "f"(tidy(x))));
    RECORDED(0x2161ae80, TWO("add.f16x2"), TWO("mul.f16x2"));
    RECORDED(0x711e8d53, WORD("{ .reg .pred p; setp.leu.f32 p, %1, %2; selp.b32 %0, 5, 9, p; }",
                              "f"(x), "f"(z)));
  }
};

struct Warps {
  __device__ static void run(const Operands &in, Recorder &recorder) {
    const uint32_t a = in.words[0], b = in.words[1];
    uint32_t lane, below;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
    RECORDED(0x80569b5d, lane, below);
    RECORDED(0x6bdeb4ef,
             WORD("{ .reg .pred p; .reg .b32 t; shfl.sync.up.b32 t|p, %1, 3, 0, -1;\n"
                  "  @p add.u32 t, t, %1; mov.b32 %0, t; }",
                  "r"(a)),
             WORD("shfl.sync.bfly.b32 %0, %1, 5, 0x181f, -1;", "r"(a)),
             WORD("shfl.sync.idx.b32 %0, %1, %2, 31, -1;", "r"(a), "r"(b)));
    RECORDED(0xabe68b19,
             WORD("{ .reg .pred p; setp.gt.u32 p, %1, %2; vote.sync.ballot.b32 %0, p, -1; }",
                  "r"(a), "r"(b)),
             WORD("redux.sync.max.u32 %0, %1, -1;", "r"(a)),
             WORD("match.any.sync.b32 %0, %1, -1;", "r"(a % 4)));
  }
};

__global__ void throughMemory(const unsigned *in, unsigned *out) {
  __shared__ uint4 tile[32];
  const unsigned slot = __cvta_generic_to_shared(&tile[threadIdx.x]);
  const unsigned other = __cvta_generic_to_shared(&tile[31 - threadIdx.x]);
  unsigned x, y;
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16; cp.async.wait_all;" ::"r"(slot),
               "l"(in + 4 * threadIdx.x)
               : "memory");
  asm volatile("bar.sync 0;" ::: "memory");
  asm volatile("ld.shared.v2.u32 {%0, %1}, [%2+8];" : "=r"(x), "=r"(y) : "r"(other) : "memory");
  asm volatile("st.global.cs.u32 [%0], %1;" ::"l"(out + threadIdx.x), "r"(x + y) : "memory");
  asm volatile("red.relaxed.gpu.add.u32 [%0], 2;" ::"l"(out + 32) : "memory");
}

__global__ void countDown(unsigned *out) {
  asm("{ .reg .pred p; .reg .u32 n; mov.u32 n, %1; mov.u32 %0, 0;\n"
      "AGAIN: add.u32 %0, %0, n; setp.ne.u32 p, n, 0; sub.u32 n, n, 1; @p bra AGAIN; }"
      : "=r"(out[threadIdx.x])
      : "r"(threadIdx.x));
}

// CUB keeps a tile's status and its sum in such a pair.
__global__ void shareAPair(ulonglong2 *pair, unsigned *tears) {
  for (unsigned long long trip = 0, low, high; trip < 400000; ++trip)
    if (blockIdx.x == 0) {
      asm volatile("st.cg.v2.u64 [%0], {%1, %1};" ::"l"(pair), "l"(trip) : "memory");
    } else {
      asm volatile("ld.cg.v2.u64 {%0, %1}, [%2];" : "=l"(low), "=l"(high) : "l"(pair) : "memory");
      *tears += low != high;
    }
}

int main() {
  checkOnDevice<Integers>();
  checkOnDevice<Reals>();
  checkOnDevice<Warps>();

  std::vector<unsigned> counting(128);
  for (unsigned at = 0; at < 128; ++at)
    counting[at] = at;
  unsigned *out = allocate<unsigned>(33);
  throughMemory<<<1, 32>>>(upload(counting), out);
  const auto moved = download(out, 33);
  for (unsigned lane = 0; lane < 32; ++lane)
    EXPECT_EQ(moved[lane], 8 * (31 - lane) + 5);
  EXPECT_EQ(moved[32], 64U);
  countDown<<<1, 32>>>(out);
  EXPECT_EQ(download(out + 31), 31U * 32 / 2);
  EXPECT_EQ(download(out + 3), 6U);
  unsigned *tears = upload(std::vector<unsigned>(1));
  shareAPair<<<2, 1>>>(upload(std::vector<ulonglong2>(1)), tears);
  EXPECT_EQ(download(tears), 0U);
  return verdict();
}
