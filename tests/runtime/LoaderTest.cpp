#include "device/cpu/loader/Helpers.h"
#include "device/cpu/loader/Image.h"
#include "runtime/Support.h"

#include <bit>
#include <cmath>
#include <gmock/gmock.h>

namespace crosslane::cpu {
namespace {

int seven = 7;
int twice(int value) { return 2 * value; }

void *resolve(std::string_view name) {
  return name == "importedValue" ? &seven : reinterpret_cast<void *>(twice);
}

template <typename Signature> Signature *as(void *address) {
  return reinterpret_cast<Signature *>(address);
}

TEST(Loader, CodeReachesItsOwnDataAndItsImports) {
  const Image image(readFile(SAMPLE_OBJECT), resolve);
  EXPECT_EQ(as<int()>(image.find("advance"))(), 19);
  EXPECT_EQ(*as<int>(image.find("counter")), 19);
  EXPECT_STREQ(as<const char *(int)>(image.find("word"))(2), "two");
  EXPECT_EQ(image.find("importedValue"), nullptr);
}

TEST(Loader, RestoresVariablesInPlace) {
  Image image(readFile(SAMPLE_OBJECT), resolve);
  const int *zeroed = as<int>(image.find("zeroed"));
  as<int()>(image.find("advance"))();
  EXPECT_EQ(zeroed[2999], 1);
  image.restore();
  EXPECT_EQ(zeroed[2999], 0);
  EXPECT_EQ(as<int()>(image.find("advance"))(), 19);
}

TEST(Loader, NamesAnUndefinedSymbol) {
  const std::optional<Error> error =
      errorOf([] { Image(readFile(SAMPLE_OBJECT), findCodeGeneratorHelper); });
  EXPECT_THAT(error ? error->what() : "", testing::HasSubstr("undefined symbol 'imported"));
}

TEST(Loader, RefusesAnObjectThatIsCutShort) {
  const std::string object = readFile(SAMPLE_OBJECT);
  for (size_t size = 0; size < object.size(); size += 7)
    EXPECT_FAULT(Fault::InvalidImage, Image(object.substr(0, size), resolve)) << size;
}

TEST(Helpers, AreOnlyWhatTheCodeGeneratorCalls) {
  for (const char *name : {"fmaf", "floor", "roundevenf", "llrintf", "memcmp", "__udivti3",
                           "__floatuntisf", "__fixunsdfti", "__truncsfhf2", "__extendhfsf2"})
    EXPECT_NE(findCodeGeneratorHelper(name), nullptr) << name;
  for (const char *name : {"puts", "sinf", "fmal", "malloc"})
    EXPECT_EQ(findCodeGeneratorHelper(name), nullptr) << name;
}

TEST(Helpers, RoundToBfloatOnceAndToEven) {
  const auto bits = [](double value) {
    const float result = as<float(double)>(findCodeGeneratorHelper("__truncdfbf2"))(value);
    return std::bit_cast<uint32_t>(result) & 0xffff;
  };
  EXPECT_EQ(bits(1 + 0x1p-8), 0x3f80);
  EXPECT_EQ(bits(1 + 0x1p-8 + 0x1p-40), 0x3f81);
  EXPECT_EQ(bits(1 + 0x3p-8), 0x3f82);
  EXPECT_EQ(bits(1 + 0x3p-8 - 0x1p-40), 0x3f81);
  EXPECT_EQ(bits(-1e300), 0xff80);
  EXPECT_EQ(bits(1e-300), 0);
  EXPECT_GT(bits(NAN) & 0x7fff, 0x7f80);
}

} // namespace
} // namespace crosslane::cpu
