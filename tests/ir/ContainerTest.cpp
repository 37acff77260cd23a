#include "ir/Container.h"
#include "ir/Forgery.h"
#include "ir/SignatureJson.h"

#include <gmock/gmock.h>

namespace crosslane {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view someBitcode = "BC\xC0\xDE\0 odd length"sv;

UnitSignature someSignature() {
  return {.dialect = "hip",
          .warpSize = 64,
          .fastMath = true,
          .relocatable = true,
          .kernels = {{.name = "_Z1kPf",
                       .file = "größe.hip",
                       .line = 7,
                       .arguments = {{"p", "float *", ArgumentKind::Buffer, 0, 8}},
                       .argumentBytes = 8,
                       .maxBlockThreads = 256}},
          .globals = {{"big", GlobalKind::Managed, 1ULL << 33}},
          .initialisers = {"start"}};
}

std::string someContainer() { return writeContainer({someSignature(), someBitcode}); }

auto refuses(const char *words) { return ThrowsMessage<ContainerError>(HasSubstr(words)); }

TEST(Container, GivesBackWhatWasWritten) {
  const std::string bytes = someContainer();
  const auto [signature, bitcode] = readContainer(bytes);
  EXPECT_EQ(bitcode, someBitcode);
  EXPECT_EQ(signature.dialect, "hip");
  EXPECT_EQ(signature.warpSize, 64U);
  EXPECT_TRUE(signature.fastMath && signature.relocatable && !signature.flushDenormals);
  EXPECT_EQ(signature.kernels.at(0).file, "größe.hip");
  EXPECT_EQ(signature.kernels.at(0).maxBlockThreads, 256U);
  EXPECT_EQ(signature.kernels.at(0).arguments.at(0).kind, ArgumentKind::Buffer);
  EXPECT_EQ(signature.globals.at(0).kind, GlobalKind::Managed);
  EXPECT_EQ(signature.globals.at(0).size, 1ULL << 33);
  EXPECT_THAT(signature.initialisers, ElementsAre("start"));
}

TEST(Container, HasTheDocumentedHeader) {
  const std::string bytes = someContainer();
  EXPECT_TRUE(bytes.starts_with("\x89XLANE\r\n"));
  EXPECT_EQ(resealed(bytes), bytes);
}

TEST(Container, NoticesDamageToAnyByte) {
  const std::string intact = someContainer();
  for (size_t offset = 0; offset < intact.size(); ++offset) {
    std::string bytes = intact;
    bytes[offset] ^= 0x10;
    EXPECT_THROW(readContainer(bytes), ContainerError) << "byte " << offset;
  }
}

TEST(Container, NoticesBeingCutShortAnywhere) {
  const std::string intact = someContainer();
  for (size_t size = 0; size < intact.size(); ++size)
    EXPECT_THROW(readContainer(intact.substr(0, size)), ContainerError) << size << " bytes";
}

TEST(Container, RefusesALaterFormatByName) {
  const std::string bytes = withFormatVersion(someContainer(), 2);
  EXPECT_THAT([&] { readContainer(bytes); }, refuses("format version 2"));
}

TEST(Container, RefusesASectionThatRunsPastTheEnd) {
  std::string bytes = someContainer();
  put<uint64_t>(bytes, 40, UINT64_MAX - 3);
  EXPECT_THAT([&] { readContainer(resealed(bytes)); }, refuses("past its end"));
}

TEST(Container, SkipsSectionsThatItDoesNotKnow) {
  std::string section(24, '\0');
  put<uint64_t>(section, 0, 99);
  put<uint64_t>(section, 8, 5);
  const std::string bytes = resealed(someContainer().insert(32, section));
  EXPECT_EQ(readContainer(bytes).bitcode, someBitcode);
}

TEST(Container, KnowsItsLengthFromItsAddress) {
  const std::string bytes = someContainer() + "what follows";
  EXPECT_EQ(containerAt(bytes.data()), someContainer());
  EXPECT_THAT([] { containerAt("\177ELF"); }, refuses("not a Crosslane"));
  EXPECT_THAT([] { containerAt(nullptr); }, refuses("not a Crosslane"));
}

TEST(Container, IsFoundAmongOtherBytes) {
  const std::string first = someContainer();
  const std::string second = writeContainer({{}, first});
  const std::string file = "odd" + first + first.substr(0, 8) + second + first.substr(0, 9);
  EXPECT_THAT(findContainers(file), ElementsAre(first, second));
  EXPECT_THAT([&] { findContainers(first.substr(0, 60)); }, refuses("only 60 of"));
}

TEST(Signature, IgnoresUnknownKeysAndDefaultsMissingOnes) {
  const UnitSignature signature = signatureFromJson(R"({"new":1,"kernels":[{"name":"k","x":[]}]})");
  EXPECT_EQ(signature.warpSize, 32U);
  EXPECT_EQ(signature.kernels.at(0).name, "k");
}

TEST(Signature, RefusesWhatItWouldMisread) {
  EXPECT_THAT([] { signatureFromJson(R"({"globals":[{"kind":"texture"}]})"); },
              refuses("'texture'"));
  EXPECT_THAT([] { signatureFromJson(R"({"warpSize":"wide"})"); }, refuses("bad signature"));
  EXPECT_THAT([] { signatureFromJson("{"); }, refuses("bad signature"));
}

TEST(Signature, SurvivesAFileNameThatIsNotUtf8) {
  const std::string text = signatureToJson({.kernels = {{.file = "caf\xE9.cu"}}});
  EXPECT_TRUE(signatureFromJson(text).kernels.at(0).file.ends_with(".cu"));
}

} // namespace
} // namespace crosslane
