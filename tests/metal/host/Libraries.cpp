#include "Host.h"

#include "ir/Container.h"

namespace crosslane::metal {
namespace {

class Libraries : public Host {
protected:
  std::string refusalOf(const std::string &bytes) {
    NS::Error *error = nullptr;
    dispatch_data_t data =
        dispatch_data_create(bytes.data(), bytes.size(), nullptr, DISPATCH_DATA_DESTRUCTOR_DEFAULT);
    EXPECT_EQ(device->newLibrary(data, &error), nullptr);
    dispatch_release(data);
    return messageOf(error);
  }

  uint32_t resultOf(MTL::ComputePipelineState *state) {
    MTL::Buffer *out = zeros(1);
    run(record(state, [&](auto *encoder) {
      encoder->setBuffer(out, 0, 0);
      encoder->dispatchThreads(line(1), line(1));
    }));
    return read(out)[0];
  }

  MTL::Library *withConstants() {
    return compile(R"(
      constant uint base [[function_constant(0)]];
      constant ushort2 pair [[function_constant(5)]];
      kernel void sum(device uint *out) { *out = base + pair.x * pair.y; })");
  }
};

TEST_F(Libraries, AnErrorInTheSourceComesBackWithItsLine) {
  NS::Error *error = nullptr;
  EXPECT_EQ(device->newLibrary(text("\n\nkernel void f() { oops; }"), nullptr, &error), nullptr);
  EXPECT_THAT(messageOf(error), HasSubstr("program_source:3:19: error"));
  EXPECT_EQ(error->code(), MTL::LibraryErrorCompileFailure);
  EXPECT_STREQ(error->domain()->utf8String(), "MTLLibraryErrorDomain");
}

TEST_F(Libraries, MacrosAndTheVersionReachTheSourceAndTheCacheKey) {
  const auto options = NS::TransferPtr(MTL::CompileOptions::alloc()->init());
  options->setLanguageVersion(MTL::LanguageVersion3_1);
  const auto resultWith = [&](const NS::Object *value) {
    options->setPreprocessorMacros(NS::Dictionary::dictionary(value, text("N")));
    return resultOf(pipeline(
        compile("kernel void f(device uint *out) { *out = N + __METAL_VERSION__; }", options.get()),
        "f"));
  };
  EXPECT_EQ(resultWith(NS::Number::number(1000)), 1310);
  EXPECT_EQ(resultWith(text("2*3")), 316);
}

TEST_F(Libraries, ApplesAreRefusedWithARequestForTheSource) {
  EXPECT_THAT(refusalOf("MTLB" + std::string(100, '\1')), HasSubstr("needs the source"));
}

TEST_F(Libraries, DamagedAndForeignOnesAreRefused) {
  const std::string whole =
      writeContainer({{.dialect = "metal", .relocatable = true}, std::string(100, 'x')});
  EXPECT_THAT(refusalOf(whole.substr(0, whole.size() - 20)), HasSubstr("is damaged"));
  EXPECT_THAT(refusalOf(""), HasSubstr("is damaged"));
  EXPECT_THAT(refusalOf(writeContainer({{.dialect = "cuda"}, "x"})), HasSubstr("no Metal library"));
}

TEST_F(Libraries, AMissingFileIsNamed) {
  NS::Error *error = nullptr;
  EXPECT_EQ(device->newLibrary(NS::URL::fileURLWithPath(text("absent.metallib")), &error), nullptr);
  EXPECT_THAT(messageOf(error), HasSubstr("'absent.metallib'"));
  EXPECT_EQ(error->code(), MTL::LibraryErrorFileNotFound);
}

TEST_F(Libraries, FunctionsAreListedAndAnUnknownOneIsNamed) {
  MTL::Library *library = withConstants();
  ASSERT_EQ(library->functionNames()->count(), 1);
  EXPECT_STREQ(library->functionNames()->object<NS::String>(0)->utf8String(), "sum");
  EXPECT_THAT(complaintOf([&] { EXPECT_EQ(library->newFunction(text("sun")), nullptr); }),
              HasSubstr("no kernel 'sun'"));
}

TEST_F(Libraries, ConstantsAreSetByIndexOrByName) {
  const auto values = NS::TransferPtr(MTL::FunctionConstantValues::alloc()->init());
  const uint16_t pair[] = {3, 4};
  values->setConstantValue(pair, MTL::DataTypeUShort2, text("pair"));
  for (const uint32_t base : {100, 200}) {
    values->setConstantValue(&base, MTL::DataTypeUInt, 0);
    EXPECT_EQ(resultOf(pipeline(withConstants(), "sum", values.get())), base + 12);
  }
  const auto function = NS::TransferPtr(withConstants()->newFunction(text("sum")));
  const auto *found =
      function->functionConstantsDictionary()->object<MTL::FunctionConstant>(text("pair"));
  EXPECT_EQ(found->index(), 5);
  EXPECT_EQ(found->type(), MTL::DataTypeUShort2);
}

TEST_F(Libraries, AMissingOrMistypedConstantIsNamed) {
  const auto values = NS::TransferPtr(MTL::FunctionConstantValues::alloc()->init());
  const auto make = [&] { pipeline(withConstants(), "sum", values.get()); };
  const uint32_t word = 1;
  values->setConstantValue(&word, MTL::DataTypeUInt, 0);
  EXPECT_THAT(complaintOf(make), HasSubstr("'pair' has no value"));
  EXPECT_THAT(complaintOf(make), HasSubstr("'pair' has no value")) << "from the cache";
  values->setConstantValue(&word, MTL::DataTypeFloat, 5);
  EXPECT_THAT(make, testing::ThrowsMessage<std::runtime_error>(
                        HasSubstr("has the type ushort2, but its value has the type float")));
}

TEST_F(Libraries, TooMuchThreadgroupMemoryIsAnErrorOfThePipeline) {
  MTL::Library *library = compile(R"(
    kernel void big(device uint *out) {
      threadgroup uint tile[8193];
      tile[out[0]] = 1;
      out[0] = tile[out[1]];
    })");
  EXPECT_THAT([&] { pipeline(library, "big"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("the limit is 32768")));
}

TEST_F(Libraries, ATemplatesInstanceGetsItsArguments) {
  EXPECT_EQ(resultOf(pipeline(compile(R"(
    template <uint N> kernel void put(device uint *out, device uint *other) { *(N ? out : other) = N; }
    template [[host_name("put7")]] kernel void put<7>(device uint *, device uint *);)"),
                              "put7")),
            7);
}

TEST_F(Libraries, APipelineKnowsItsLimits) {
  EXPECT_EQ(pipeline("bounded")->maxTotalThreadsPerThreadgroup(), 64);
  EXPECT_EQ(pipeline("reverse")->maxTotalThreadsPerThreadgroup(), 1024);
  EXPECT_EQ(pipeline("reverse")->staticThreadgroupMemoryLength(), 16384);

  const auto descriptor = NS::TransferPtr(MTL::ComputePipelineDescriptor::alloc()->init());
  descriptor->setComputeFunction(sharedLibrary()->newFunction(text("reverse"))->autorelease());
  descriptor->setMaxTotalThreadsPerThreadgroup(96);
  descriptor->setLabel(text("narrow"));
  const auto state = NS::TransferPtr(
      device->newComputePipelineState(descriptor.get(), MTL::PipelineOptionNone, nullptr, nullptr));
  EXPECT_EQ(state->maxTotalThreadsPerThreadgroup(), 96);
  EXPECT_STREQ(state->label()->utf8String(), "narrow");
}

} // namespace
} // namespace crosslane::metal
