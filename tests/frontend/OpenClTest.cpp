#include "compiler/OpenClFeatures.h"
#include "frontend/Sources.h"

namespace crosslane {
namespace {

using testing::IsEmpty;

class OpenCl : public Sources {
protected:
  static OpenClBuild build(std::string text, std::string options = "", bool compileOnly = false) {
    return loadCompiler().compileOpenCl({.source = {"k.cl", std::move(text)},
                                         .options = std::move(options),
                                         .compileOnly = compileOnly});
  }

  /// Of a source that must compile without a word.
  static UnitSignature signatureOf(const std::string &text, const std::string &options = "") {
    const OpenClBuild result = build(text, options);
    EXPECT_EQ(result.log, "") << options;
    return readContainer(result.container).signature;
  }

  static std::string failureOf(const std::string &text, const std::string &options = "") {
    const OpenClBuild result = build(text, options);
    EXPECT_EQ(result.outcome, OpenClOutcome::Failed) << text;
    EXPECT_EQ(result.container, "");
    return result.log;
  }

  static void expectThat(const std::string &condition, const std::string &options) {
    signatureOf("#if !(" + condition + ")\n#error\n#endif\n", options);
  }

  static OpenClBuild link(const std::vector<std::string> &sources, const std::string &options = "",
                          const std::string &compileOptions = "") {
    std::vector<std::string> units;
    units.reserve(sources.size());
    for (const std::string &text : sources)
      units.push_back(build(text, compileOptions, /*compileOnly=*/true).container);
    return loadCompiler().linkOpenCl({{units.begin(), units.end()}, options});
  }
};

TEST_F(OpenCl, OptionsMayBeJoinedApartOrQuoted) {
  expectThat("A == 1 && B == 2 && C == 3 && D == 'a' && E == 5 && !defined(F)",
             "  -DA -D B=2\t-DC=\"1 + 2\"\n-DD='a' -D 'E=2 + 3' -DF -UF ");
  write("a folder/h.h", "#define H 1\n");
  const std::string path = folder / "a folder";
  for (const std::string &options :
       {"-I \"" + path + "\"", "-I'" + path + "'", "-I" + folder.string() + "/a\\ folder"})
    EXPECT_THAT(build("#include <h.h>\n", options).dependencies, ElementsAre(path + "/h.h"));
  EXPECT_EQ(build("#include NAME\n", "-DNAME=\\\"h.h\\\" -I'" + path + "'").log, "");
}

TEST_F(OpenCl, ABadOptionIsNamed) {
  for (const auto &[options, text] : std::initializer_list<std::pair<const char *, const char *>>{
           {"-cl-mad-enable -frobnicate", "unknown option '-frobnicate'"},
           {"-cl-std=CL9.9", "cannot be 'CL9.9'"},
           {"-x spir", "cannot be 'spir'"},
           {"-D", "'-D' needs a value"},
           {"-I \"open", "not closed"},
           {"-create-library", "not an option of the compiler"}}) {
    const OpenClBuild result = build("", options);
    EXPECT_EQ(result.outcome, OpenClOutcome::BadOptions) << options;
    EXPECT_THAT(result.log, HasSubstr(text));
  }
  EXPECT_EQ(link({""}, "-DA").outcome, OpenClOutcome::BadOptions);
  EXPECT_EQ(link({""}, "-enable-link-options").outcome, OpenClOutcome::BadOptions);
  signatureOf("", "-O3 -g -cl-nv-maxrregcount=32 -fno-bin-source -Wall");
  signatureOf("", "-cl-nv-maxrregcount 32 -cl-nv-opt-level 3 -cl-no-signed-zeroes");
}

TEST_F(OpenCl, MacrosDescribeTheLanguageAndNoGpu) {
  expectThat("__OPENCL_C_VERSION__ == 120 && __OPENCL_VERSION__ == 300 && __IMAGE_SUPPORT__ && "
             "__ENDIAN_LITTLE__ && FP_FAST_FMAF && __CROSSLANE__ && !__FAST_RELAXED_MATH__ && "
             "!__NVPTX__ && !__PTX__ && !__CUDA_ARCH__ && !cl_khr_gl_msaa_sharing",
             "");
  expectThat("__FAST_RELAXED_MATH__", "-cl-fast-relaxed-math");
  std::string all = "!__opencl_c_pipes && !__opencl_c_device_enqueue";
  for (const OpenClFeature &feature : openClLanguageFeatures)
    all += " && " + std::string(feature.name);
  for (const OpenClFeature &extension : openClLanguageExtensions)
    all += " && " + std::string(extension.name);
  expectThat(all, "-cl-std=CL3.0");
}

TEST_F(OpenCl, EveryStandardCompilesAKernelAndDecidesOnPartialGroups) {
  const std::string source = "constant float none = NAN;\n"
                             "static int one(void) { return 1; }\n"
                             "kernel void k() { printf(\"%d %f\", one(), none); }";
  const auto allowsPartial = [&](const std::string &options) {
    return signatureOf(source, options).kernels.at(0).allowsPartialBlocks;
  };
  for (const char *options : {"", "-cl-std=CL1.0", "-cl-std=CL1.1", "-x clc++",
                              "-cl-std=CL3.0 -cl-uniform-work-group-size"})
    EXPECT_FALSE(allowsPartial(options)) << options;
  for (const std::string name : {"CL2.0", "CL3.0", "CLC++", "CLC++1.0", "CLC++2021"})
    EXPECT_TRUE(allowsPartial("-cl-std=" + name)) << name;
}

TEST_F(OpenCl, WarningsCanBeSilencedOrMadeErrors) {
  const std::string source =
      "\xEF\xBB\xBF// é\r\nkernel void k(global int *p) {\r\n  p[0] == 1;\r\n}";
  EXPECT_THAT(build(source).log, HasSubstr("k.cl:3:8: warning: "));
  EXPECT_EQ(build(source, "-w").log, "");
  EXPECT_THAT(failureOf(source, "-Werror"), HasSubstr("    3 |   p[0] == 1;\n"));
  EXPECT_EQ(build("kernel void k(global int *p) { global float *q = p; }").outcome,
            OpenClOutcome::Succeeded);
}

TEST_F(OpenCl, ASourceForDevicesWithoutDoublesBuildsWithAWarning) {
  for (const std::string statement : {"p->x = pow(p->x, 2.0);", "*p *= 0.5;"}) {
    const std::string source = "kernel void k(global float4 *p) {" + statement + "}";
    const OpenClBuild result = build(source);
    EXPECT_EQ(result.outcome, OpenClOutcome::Succeeded) << result.log;
    EXPECT_THAT(result.log, HasSubstr("taken as float"));
    EXPECT_EQ(build(source, "-w").log, "");
    EXPECT_THAT(failureOf(source, "-Werror"), HasSubstr("k.cl:1:"));
    EXPECT_THAT(failureOf(source + "constant double third = 1.0 / 3;"),
                testing::AllOf(HasSubstr("k.cl:1:"), testing::Not(HasSubstr("poison"))));
  }
}

TEST_F(OpenCl, AKernelThatIsNoFunctionIsAnError) {
  for (const char *source : {"kernel void k {}", "typedef kernel void F(void);",
                             "struct S { kernel int a; };", "void f(kernel int a) {}"})
    EXPECT_THAT(failureOf(source), HasSubstr("error: 'kernel' only applies to functions"));
}

TEST_F(OpenCl, WhatCannotRunIsNamedWithItsLine) {
  EXPECT_THAT(failureOf("int f(int);\nkernel void k(global int *p) { *p = f(1); }"),
              HasSubstr("k.cl:2:37: error: function 'f' is used, but is not defined"));
  EXPECT_THAT(failureOf("kernel void k(read_only pipe int p) {}", "-cl-std=CL2.0"),
              HasSubstr("pipes are not supported"));
  EXPECT_THAT(failureOf("kernel void k(constant char *f) { printf(f, (int2)(1)); }"),
              HasSubstr("needs a literal format"));
  EXPECT_THAT(failureOf("kernel void k(global int *) {}\nkernel void k(int) {}", "-x clc++"),
              HasSubstr("k.cl:2:13: error: two kernels are named 'k'"));
  EXPECT_THAT(failureOf("kernel void k(int *p) {}", "-x clc++"), HasSubstr("must point into"));
  EXPECT_THAT(failureOf("__attribute__((mangled_name())) kernel void k() {}", "-x clc++"),
              HasSubstr("takes an identifier"));
}

TEST_F(OpenCl, SignaturesSpellArgumentsAsTheApiDoes) {
  const KernelSignature kernel = signatureOf(R"(
    typedef struct Tag { char c; float3 v; } Pair;
    __attribute__((reqd_work_group_size(2 * 4, 2, 1), vec_type_hint(uint4)))
    kernel void k(global const unsigned char *restrict a, char b, Pair c, local volatile int3 *d,
                  constant struct Tag *e, write_only image2d_t f, sampler_t g) {})")
                                     .kernels.at(0);
  std::vector<std::string> spelt;
  for (const ArgumentSignature &argument : kernel.arguments) {
    spelt.push_back(argument.typeName + " at " + std::to_string(argument.offset));
    for (const std::string &qualifier : argument.qualifiers)
      spelt.back() += " " + qualifier;
  }
  EXPECT_THAT(spelt, ElementsAre("uchar* at 0 global const restrict", "char at 8", "Pair at 16",
                                 "int3* at 48 local volatile", "struct Tag* at 56 constant const",
                                 "image2d_t at 64 global write", "sampler_t at 72"));
  EXPECT_THAT(kernel.requiredBlock, ElementsAre(8, 2, 1));
  EXPECT_EQ(kernel.attributes, "reqd_work_group_size(8,2,1) vec_type_hint(uint4)");
}

TEST_F(OpenCl, SignaturesCountWhatEachKernelReaches) {
  const UnitSignature unit = signatureOf(R"(
    global long unused[4];
    kernel void flat(global int *p) { int a[100]; a[*p] = get_global_id(0); *p = a[1]; }
    kernel void placed(global int *p) { *p = get_local_id(0); }
    kernel void tiled(global int *p) { local int tile[64]; tile[0] = *p; }
    kernel void caller(global int *p) { tiled(p); }
    kernel void summing(global int *p) { *p = work_group_reduce_add(*p); })",
                                         "-cl-std=CL3.0");
  std::map<std::string, KernelSignature> kernels;
  for (const KernelSignature &kernel : unit.kernels)
    kernels[kernel.name] = kernel;
  EXPECT_FALSE(kernels["flat"].seesBlocks);
  EXPECT_GE(kernels["flat"].privateBytes, 400U);
  EXPECT_TRUE(kernels["placed"].seesBlocks);
  EXPECT_TRUE(kernels["caller"].seesBlocks);
  EXPECT_EQ(kernels["caller"].staticSharedBytes, 256U);
  EXPECT_GT(kernels["summing"].staticSharedBytes, 0U);
  EXPECT_EQ(unit.globals.at(0).size, 32U);
}

TEST_F(OpenCl, OnlyExpressionsUnderContractionFuse) {
  const std::string kernel = "kernel void k(global float *p) { p[0] = p[1] * p[2] + p[3]; }";
  for (const char *options : {"", "-cl-fast-relaxed-math"})
    EXPECT_THAT(kernelIrOf(build(kernel, options).container), HasSubstr("llvm.fmuladd"));
  EXPECT_THAT(kernelIrOf(build("#pragma OPENCL FP_CONTRACT OFF\n" + kernel).container),
              Not(HasSubstr("llvm.fmuladd")));
}

TEST_F(OpenCl, EmbeddedHeadersComeFirstAndAreNoDependencies) {
  write("a/one.h", "#error on disk\n");
  const OpenClBuild result = loadCompiler().compileOpenCl(
      {.source = {"k.cl", "#include <a/one.h>\nkernel void NAME() {}"},
       .headers = {{"a/one.h", "#include \"../two.h\"\n"}, {"two.h", "#define NAME named\n"}},
       .options = "-I" + folder.string()});
  EXPECT_EQ(result.log, "");
  EXPECT_EQ(readContainer(result.container).signature.kernels.at(0).name, "named");
  EXPECT_THAT(result.dependencies, IsEmpty());
}

TEST_F(OpenCl, LinkingCountsWhatOtherUnitsBring) {
  const OpenClBuild linked = link({"kernel void inner(); kernel void outer() { inner(); }",
                                   "kernel void inner() { local int tile[8]; tile[0] = 1; }"});
  EXPECT_EQ(linked.log, "");
  const UnitSignature unit = readContainer(linked.container).signature;
  EXPECT_EQ(unit.kernels.at(0).staticSharedBytes, 32U);
  EXPECT_FALSE(unit.relocatable);
  EXPECT_THAT(loadCompiler().linkOpenCl({{linked.container}}).log, HasSubstr("linked again"));
}

TEST_F(OpenCl, LinkErrorsNameTheSymbolAndTheLine) {
  const std::string caller = "int f(int);\nkernel void k(global int *p) { *p = f(1); }";
  EXPECT_EQ(link({caller}).log, "k.cl:2:37: error: function 'f' is used, but is not defined\n");
  EXPECT_TRUE(readContainer(link({caller}, "-create-library").container).signature.library);
  EXPECT_EQ(link({"kernel void k() {}", "\n\nkernel void k() {}"}).log,
            "k.cl:3: error: 'k' is defined twice; another unit defines it at k.cl:1\n");
  EXPECT_THAT(link({caller, "int f(float x) { return x; }"}).log,
              HasSubstr("'f' is declared with different types"));
  EXPECT_EQ(loadCompiler().linkOpenCl({{"no container"}}).outcome, OpenClOutcome::Failed);
}

TEST_F(OpenCl, LinkedFunctionsPassStructures) {
  const std::string header =
      "typedef struct { int a[2]; } In; typedef struct { In in; } S; S f(S s)";
  EXPECT_EQ(
      link({header + "; kernel void k(global S *p) { *p = f(*p); }", header + "{ return s; }"}).log,
      "");
}

TEST_F(OpenCl, LinkedUnitsKeepTheirOwnStaticsAndInitialisers) {
  const std::string unit = "struct S { int n; S() : n(get_work_dim()) {} }; static S s;";
  const OpenClBuild linked = link({unit, unit}, "", "-cl-std=CLC++");
  EXPECT_EQ(linked.log, "");
  const UnitSignature program = readContainer(linked.container).signature;
  EXPECT_EQ(program.initialisers.size(), 2U);
  EXPECT_EQ(program.globals.size(), 2U);
}

} // namespace
} // namespace crosslane
