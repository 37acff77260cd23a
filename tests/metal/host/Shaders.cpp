// The shading language. The files in shaders/ hold their own expectations.
#include "Host.h"

#include <filesystem>

namespace crosslane::metal {
namespace {

class ShaderFile : public Host, public testing::WithParamInterface<const char *> {};

TEST_P(ShaderFile, MeetsItsExpectations) {
  const std::filesystem::path tests = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  MTL::Library *library =
      compile("#include \"" + (tests / "shaders" / GetParam()).native() + ".metal\"");
  const auto constants = NS::TransferPtr(MTL::FunctionConstantValues::alloc()->init());
  const int given = 6;
  constants->setConstantValue(&given, MTL::DataTypeInt, NS::UInteger{0});
  MTL::Texture *image = texture(MTL::PixelFormatR32Float, 2, 2);
  const float texels[] = {0, 1, 2, 3};
  image->replaceRegion(MTL::Region::Make2D(0, 0, 2, 2), 0, texels, 2 * sizeof(float));

  const NS::Array *names = library->functionNames();
  ASSERT_GT(names->count(), 3U);
  for (size_t index = 0; index < names->count(); ++index) {
    const char *name = names->object<NS::String>(index)->utf8String();
    MTL::Buffer *fixture = zeros(2048);
    run(record(pipeline(library, name, constants.get()), [&](auto *encoder) {
      encoder->setBuffer(fixture, 0, 0);
      encoder->setTexture(image, 0);
      encoder->dispatchThreads(line(48), line(48));
    }));
    const std::vector<uint32_t> words = read(fixture);
    EXPECT_EQ(words[0], 0U) << "that is the line that failed in " << name;
    EXPECT_GT(words[1], 0U) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Shaders, ShaderFile,
                         testing::Values("types", "spaces", "simdgroups", "functions"),
                         [](const auto &file) { return file.param; });

class Shaders : public Host {
protected:
  /// The source starts on line 3.
  std::string refusalOf(const std::string &source) {
    try {
      pipeline(compile(source), "f");
      return "no error";
    } catch (const std::runtime_error &error) {
      return error.what();
    }
  }
};

TEST_F(Shaders, WhatMetalForbidsIsRefusedAtItsLine) {
  const std::pair<const char *, const char *> cases[] = {
      {"kernel void f() { double x; }", "'double' is not supported"},
      {"kernel void f() { int x; int *p = &x; }", "needs an address space"},
      {"void g(float *p) {}", "needs an address space"},
      {"kernel void f(thread int &x) {}", "say device or constant"},
      {"kernel void f(constant int *p) { *p = 1; }", "read-only"},
      {"kernel void f(device int *p) { threadgroup int *q = p; }", "cannot initialize"},
      {"kernel void f(int n) {}", "must be a pointer or reference"},
      {"kernel int f() { return 0; }", "must return void"},
      {"kernel void f(int i [[thread_position_in_grid]]) {}", "needs the type uint or ushort"},
      {"kernel void f(device int *a [[buffer(1)]], device int *b [[buffer(1)]]) {}", "in use"},
      {"kernel void f(device int *a [[buffer(31)]]) {}", "from 0 to 30"},
      {"kernel void f(device int4 *v) { v->xx = 1; }", "repeats a component"},
      {"kernel void f(device int4 *v) { *v = float4(1); }", "no viable overloaded '='"},
      {"kernel void f(texture2d<float> t) { t.write(0, uint2(0)); }", "cannot be written"},
      {"kernel void f(texturecube<float> t) {}", "does not support texturecube"},
      {"vertex float4 f() { return 0; }", "a vertex function is not supported"},
      {"[[fragment]] half4 f() { return 0; }", "a fragment function is not supported"},
      {"#include <metal_raytracing>", "does not support <metal_raytracing>"},
      {"void g(); kernel void f() { g(); }", "g()"}};
  for (const auto &[source, message] : cases)
    EXPECT_THAT(refusalOf(source), AllOf(HasSubstr(message), HasSubstr("program_source:3")))
        << source;
}

TEST_F(Shaders, ATemplatesMissingBufferIsNamed) {
  MTL::Library *library = compile(R"(
    template <typename T> kernel void clear(device T *out) { *out = 0; }
    template [[host_name("f")]] kernel void clear(device int *);)");
  std::string failure;
  complaintOf([&] {
    failure = failureOf(record(pipeline(library, "f"),
                               [](auto *encoder) { encoder->dispatchThreads(line(1), line(1)); }));
  });
  EXPECT_THAT(failure, HasSubstr("no buffer is bound at index 0 for argument 'out'"));
}

TEST_F(Shaders, LogsAndPrintfReachTheOutput) {
  MTL::Library *library = compile(R"(
    constant os_log logger("app", "tests");
    kernel void f(uint i [[thread_position_in_grid]]) {
      logger.log_info("%u: %.1f %v3hld %s", i, 0.5h, int3(i, 7, 8), "text");
      printf("%.2f\n", i + 0.25);
    })");
  testing::internal::CaptureStdout();
  run(record(pipeline(library, "f"),
             [](auto *encoder) { encoder->dispatchThreads(line(2), line(2)); }));
  EXPECT_THAT(testing::internal::GetCapturedStdout(),
              AllOf(HasSubstr("0: 0.5 0,7,8 text\n"), HasSubstr("1: 0.5 1,7,8 text\n"),
                    testing::EndsWith("1.25\n")));
}

} // namespace
} // namespace crosslane::metal
