#include "mncore/mncl/Fixture.h"

#include <numeric>

namespace crosslane::mncl {
namespace {

using Builtins = Fixture;

LongWords counting(size_t length) {
  LongWords values(length);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

TEST_F(Builtins, EachLevelsTransfersPutLongWordsWhereScatterDoes) {
  cl_kernel kernel = build(R"(
    NO_MANGLING void k(DRAM const u64 *from, DRAM u64 *to) {
      L2BM u64 *wide = __builtin_l2bm_malloc(2048);
      static L1BM u64 near[256];
      __builtin_dram_punicast_l2bm_0(from, wide, 128);
      __builtin_dram_punicast_l2bm_1(from + 2048, wide, 128);
      for (int part = 0; part < 8; ++part)
        __builtin_l2bm_distribute(wide + 256 * part, near + 32 * part);
      u64x4 own;
      __builtin_l1bm_distribute(near, &own);
      own = own.wzyx << 16 | crosslane_pe_index();
      __builtin_l1bm_gather(&own, near);
      for (int part = 0; part < 8; ++part)
        __builtin_l2bm_gather(near + 32 * part, wide + 256 * part);
      __builtin_dram_punicast_upload_0(wide, to, 2048);
      __builtin_dram_punicast_upload_1(wide, to + 2048, 2048);
    })");
  cl_mem to = bufferOf(LongWords(blockLength));
  launch(kernel, {bufferOf(counting(blockLength)), to});
  LongWords expected(blockLength);
  for (size_t at = 0; at < blockLength; ++at)
    expected[placeOf(at / 4, at % 4)] = (placeOf(at / 4, 3 - at % 4) + 1) << 16 | at / 4;
  EXPECT_EQ(contentsOf(to), expected);
}

TEST_F(Builtins, AnOverrunReadsZerosAndHarmsNoOtherBuffer) {
  cl_kernel kernel = build(R"(
    NO_MANGLING void k(DRAM const u64 *from, DRAM u64 *small, DRAM u64 *large) {
      u64 own[8];
      __builtin_scatter(from, NUM_PE * sizeof own, own, sizeof own);
      __builtin_gather(own, sizeof own, large, NUM_PE * sizeof own);
      __builtin_gather(own, sizeof own, small - 64, NUM_PE * sizeof own);
    })");
  cl_mem before = bufferOf(LongWords(blockLength, 7));
  cl_mem small = bufferOf(LongWords(100));
  cl_mem after = bufferOf(LongWords(blockLength, 9));
  cl_mem large = bufferOf(LongWords(2 * blockLength, 5));
  launch(kernel, {bufferOf(counting(1000)), small, large});
  LongWords expected = counting(1000);
  expected.resize(2 * blockLength);
  EXPECT_EQ(contentsOf(large), expected);
  EXPECT_EQ(contentsOf(small), LongWords(expected.begin() + 256, expected.begin() + 356));
  EXPECT_EQ(contentsOf(before), LongWords(blockLength, 7));
  EXPECT_EQ(contentsOf(after), LongWords(blockLength, 9));
}

TEST_F(Builtins, ReluKeepsWhatItsSignAllows) {
  EXPECT_EQ(printedBy(R"(
    const f32x4x2 x = {1, -1, 0, -0.0f, 5, -5, 2, -2}, y = 3 + crosslane_pe_index();
    printf("%g %g", __builtin_frelu0x8(x, y), __builtin_frelu0x8(y - 3.5f, y).lo + __builtin_fzerox8().hi);)"),
            "{3, -0, 3, -0, 3, -0, 3, -0} {0, 0, 0, 0}");
}

/// Row r of the matrix is 10r, 10r + 1 and so on: PE p has columns 2p, in odd elements, and 2p + 1.
constexpr const char *matrixRows = R"(
  static MAB m32x8x8 matrix;
  const int p = crosslane_pe_index() % 4;
  f32x4x2 rows[2];
  for (int r = 0; r < 8; ++r)
    for (int half = 0; half < 2; ++half)
      rows[r / 4][r % 4 * 2 + 1 - half] = 10 * r + 2 * p + half;
)";

TEST_F(Builtins, AMatrixIsReadByColumns) {
  EXPECT_EQ(printedBy(std::string(matrixRows) + R"(
    __builtin_fmwrite0(rows[0], &matrix);
    __builtin_fmwrite4(rows[1], &matrix);
    crosslane_printf_pe(1, "%g", __builtin_fmread4(&matrix));)"),
            "{34, 24, 35, 25, 36, 26, 37, 27}");
}

TEST_F(Builtins, AMatrixMultipliesFourVectorsByItsEvenColumns) {
  // The vectors are (1, 1, 1, 1), (0, 1, 2, 3), zero, and (1, 0, 0, 0). PE 1 gets rows 2 and 3.
  EXPECT_EQ(printedBy(std::string(matrixRows) + R"(
    __builtin_matrix_loadf32(rows, &matrix);
    const f32x4 x = {1, p, 0, p == 0};
    crosslane_printf_pe(1, "%g %g %g", __builtin_fmmul(&matrix, x), __builtin_fmfma(&matrix, x, 0.5f).lo,
                        __builtin_fmfma_raw(&matrix, __builtin_fbfnx4(x).__inner, 1.0f).hi);)"),
            "{132, 92, 208, 148, 0, 0, 30, 20} {132.5, 92.5, 208.5, 148.5} {1, 1, 31, 21}");
}

using Printing = Fixture;

TEST_F(Printing, PrintfHasCsConversions) {
  EXPECT_EQ(
      printedBy(R"(
    const int n = crosslane_pe_index() - 7;
    printf("%d|%5u|%-4x|%hhu|%lld|%c|%+.2f|%e|%*d|%.3s|%5s|100%% #@ \"x\"; at\t\n", n, -n, 10 - n, n,
           n * 10000000000, 'H' + n, n / 2.0f, n * 1e100, 4, n, "string", "%d");)"),
      "-7|    7|11  |249|-70000000000|A|-3.50|-7.000000e+100|  -7|str|   %d|100% #@ \"x\"; at\t\n");
}

TEST_F(Printing, AllPesPrintInOrder) {
  std::string expected;
  for (size_t pe = 0; pe < peCount; ++pe)
    expected += fmt::format("{} ", pe);
  EXPECT_EQ(printedBy(R"(crosslane_printf_all("%d ", crosslane_pe_index());)"), expected);
}

TEST_F(Printing, OnlyThePesThatGetThereSpeak) {
  EXPECT_EQ(printedBy(R"(
    const int pe = crosslane_pe_index();
    crosslane_printf_pe(2745, "%d:", pe);
    if (pe > 0)
      printf("never");
    if (pe < 2 || pe == 4095) {
      if (pe == 1)
        return;
      crosslane_printf_all(" %d", pe);
    }
    printf(".");)"),
            "2745: 0 4095.");
}

} // namespace
} // namespace crosslane::mncl
